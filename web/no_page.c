/* A build without the page. */
#include "page.h"

const unsigned char page_html[1], page_maps[1], page_wasm[1];
const size_t page_wasm_size = 0;
