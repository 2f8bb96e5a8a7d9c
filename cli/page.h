/* The page of `moore web`, which web/Bundle.cmake builds in if there is a WebAssembly compiler.
 */
#ifndef MOORE_CLI_PAGE_H
#define MOORE_CLI_PAGE_H

#include <stddef.h>

/* UTF-8 that ends with a NUL. It has the placeholders {{start}}, {{maps}} and {{wasm}}, in that
 * order. */
extern const unsigned char page_html[];

extern const unsigned char page_maps[]; /* JSON that ends with a NUL */

extern const unsigned char page_wasm[];
extern const size_t page_wasm_size; /* 0 in a build without the page */

#endif
