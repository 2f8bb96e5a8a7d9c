#include "mines/odds/position.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

moore_status position_check_size(size_t width, size_t height, moore_error *error) {
    if (width == 0 || height == 0 || width > POSITION_CELLS_MAX / height)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the size is %zux%zu; expected 1 to %d cells", width,
                    height, POSITION_CELLS_MAX);
    return MOORE_OK;
}

moore_status moore_position_new(size_t width, size_t height, uint64_t mines,
                                moore_position **position, moore_error *error) {
    *position = NULL;
    TRY(position_check_size(width, height, error));
    uint32_t stride = (uint32_t)width + 1, size = position_size(width, height);
    moore_position *made = malloc(sizeof *made + size);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (moore_position){
        .width = (uint32_t)width,
        .height = (uint32_t)height,
        .stride = stride,
        .size = size,
        .mines = mines,
        .around = {-stride - 1, -stride, -stride + 1, -1U, 1, stride - 1, stride, stride + 1},
    };
    memset(made->shows, SHOWS_OUTSIDE, size);
    for (size_t y = 0; y < height; y++)
        memset(made->shows + position_cell(made, 0, y), MOORE_SHOWS_HIDDEN, width);
    *position = made;
    return MOORE_OK;
}

void moore_position_free(moore_position *position) {
    free(position);
}

size_t moore_position_width(const moore_position *position) {
    return position->width;
}

size_t moore_position_height(const moore_position *position) {
    return position->height;
}

uint64_t moore_position_mines(const moore_position *position) {
    return position->mines;
}

int moore_position_get(const moore_position *position, size_t x, size_t y) {
    if (x >= position->width || y >= position->height)
        return MOORE_SHOWS_HIDDEN;
    return position->shows[position_cell(position, x, y)];
}

void moore_position_set(moore_position *position, size_t x, size_t y, int shows) {
    if (x < position->width && y < position->height && shows >= 0 && shows <= MOORE_SHOWS_FLAG)
        position->shows[position_cell(position, x, y)] = (uint8_t)shows;
}
