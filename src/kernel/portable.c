/* The kernel for any CPU. The compiler maps its vectors to whatever the target has. */
#define KERNEL kernel_portable
#define KERNEL_NAME "portable"
#define VECTOR_SIZE 16

#include "kernel/template/table.h"
