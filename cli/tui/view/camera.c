#include "tui/view/camera.h"

void area_init(struct area *area) {
    mpz_inits(area->start[0], area->start[1], area->end[0], area->end[1], NULL);
}

void area_release(struct area *area) {
    mpz_clears(area->start[0], area->start[1], area->end[0], area->end[1], NULL);
}

static bool is_empty(const struct area *area) {
    return mpz_cmp(area->start[0], area->end[0]) == 0;
}

void area_set(struct area *area, const moore_summary *summary, const struct area *more) {
    for (int axis = 0; axis < 2; axis++) {
        mpz_set_str(area->start[axis], axis ? summary->y : summary->x, 10);
        mpz_set_str(area->end[axis], axis ? summary->height : summary->width, 10);
        mpz_add(area->end[axis], area->end[axis], area->start[axis]);
    }
    bool was_empty = is_empty(area);
    for (int axis = 0; axis < 2 && more && !is_empty(more); axis++) {
        if (was_empty || mpz_cmp(more->start[axis], area->start[axis]) < 0)
            mpz_set(area->start[axis], more->start[axis]);
        if (was_empty || mpz_cmp(more->end[axis], area->end[axis]) > 0)
            mpz_set(area->end[axis], more->end[axis]);
    }
}

void camera_init(struct camera *camera) {
    *camera = (struct camera){.zoom = 0};
    mpz_inits(camera->middle[0], camera->middle[1], NULL);
}

void camera_release(struct camera *camera) {
    mpz_clears(camera->middle[0], camera->middle[1], NULL);
}

/* The powers of two in a pixel's cells, and in its dots. One of them is 0. */
static unsigned reduction(const struct camera *camera) {
    return camera->zoom > 0 ? (unsigned)camera->zoom : 0;
}

static int magnification(const struct camera *camera) {
    return camera->zoom < 0 ? -camera->zoom : 0;
}

static int whole_pixels(const struct camera *camera, int dots) {
    return dots / (1 << magnification(camera));
}

static void add_pixels(const struct camera *camera, mpz_t place, int pixels) {
    mpz_t cells;
    mpz_init_set_si(cells, pixels);
    mpz_mul_2exp(cells, cells, reduction(camera));
    mpz_add(place, place, cells);
    mpz_clear(cells);
}

void camera_pan(struct camera *camera, int axis, int dots) {
    int pixels = whole_pixels(camera, dots);
    add_pixels(camera, camera->middle[axis], pixels ? pixels : (dots > 0) - (dots < 0));
}

void camera_zoom(struct camera *camera, int change, int across, int down) {
    if (camera->zoom + change < CLOSEST_ZOOM || camera->zoom + change > FURTHEST_ZOOM)
        return;
    add_pixels(camera, camera->middle[0], whole_pixels(camera, across));
    add_pixels(camera, camera->middle[1], whole_pixels(camera, down));
    camera->zoom += change;
    add_pixels(camera, camera->middle[0], -whole_pixels(camera, across));
    add_pixels(camera, camera->middle[1], -whole_pixels(camera, down));
}

/* The number of the pixel at the screen's left or top, where pixel 0 starts at cell 0. */
static void first_pixel(const struct camera *camera, int axis, mpz_t pixel) {
    mpz_fdiv_q_2exp(pixel, camera->middle[axis], reduction(camera));
    mpz_sub_ui(pixel, pixel, (unsigned long)whole_pixels(camera, camera->dots[axis]) / 2);
}

static int locate(const struct camera *camera, int axis, const mpz_t cell, unsigned long back) {
    enum { FAR = 1 << 24 };
    mpz_t first, pixel;
    mpz_inits(first, pixel, NULL);
    first_pixel(camera, axis, first);
    mpz_sub_ui(pixel, cell, back);
    mpz_fdiv_q_2exp(pixel, pixel, reduction(camera));
    mpz_sub(pixel, pixel, first);
    int place = mpz_cmpabs_ui(pixel, FAR) < 0 ? (int)mpz_get_si(pixel) : mpz_sgn(pixel) * FAR;
    mpz_clears(first, pixel, NULL);
    return place;
}

int camera_locate(const struct camera *camera, int axis, long cell) {
    mpz_t wide;
    mpz_init_set_si(wide, cell);
    int place = locate(camera, axis, wide, 0);
    mpz_clear(wide);
    return place;
}

/* `margin` is the part of the screen to keep clear on each side. */
static bool holds(const struct camera *camera, const struct area *area, double margin) {
    for (int axis = 0; axis < 2 && !is_empty(area); axis++) {
        int pixels = whole_pixels(camera, camera->dots[axis]), clear = (int)(pixels * margin);
        if (locate(camera, axis, area->start[axis], 0) < clear ||
            locate(camera, axis, area->end[axis], 1) >= pixels - clear)
            return false;
    }
    return true;
}

bool camera_shows(const struct camera *camera, const struct area *area) {
    return holds(camera, area, 0);
}

void camera_fit(struct camera *camera, const struct area *area, int closest) {
    for (int axis = 0; axis < 2; axis++) {
        mpz_add(camera->middle[axis], area->start[axis], area->end[axis]);
        mpz_fdiv_q_2exp(camera->middle[axis], camera->middle[axis], 1);
    }
    /* Any area may lie across two pixels, so a screen of less cannot be fitted. */
    bool has_room = camera->dots[0] > 2 && camera->dots[1] > 2;
    camera->zoom = closest;
    while (has_room && camera->zoom < FURTHEST_ZOOM && !holds(camera, area, 0.05))
        camera->zoom++;
}

void camera_frame(const struct camera *camera, struct frame *frame) {
    uint32_t pixels[2];
    mpz_t corner;
    mpz_init(corner);
    frame->magnification = magnification(camera);
    for (int axis = 0; axis < 2; axis++) {
        first_pixel(camera, axis, corner);
        mpz_mul_2exp(corner, corner, reduction(camera));
        gmp_snprintf(frame->corner[axis], sizeof frame->corner[axis], "%Zd", corner);
        pixels[axis] = (uint32_t)whole_pixels(camera, camera->dots[axis]) + 1;
    }
    mpz_clear(corner);
    frame->viewport = (moore_viewport){.size = sizeof frame->viewport,
                                       frame->corner[0],
                                       frame->corner[1],
                                       reduction(camera),
                                       pixels[0],
                                       pixels[1]};
}
