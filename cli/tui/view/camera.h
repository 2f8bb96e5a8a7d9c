/* Which cells the viewer shows, on a screen of dots. A pattern may lie anywhere below 2^4000, so
 * places are GMP's integers. */
#ifndef MOORE_CLI_TUI_VIEW_CAMERA_H
#define MOORE_CLI_TUI_VIEW_CAMERA_H

#include <moore/moore.h>

#include <gmp.h>

enum { CLOSEST_ZOOM = -3, FURTHEST_ZOOM = 3980 };

/* The cells from `start` up to, but not with, `end`, across and down. It may be empty. */
struct area {
    mpz_t start[2], end[2];
};

void area_init(struct area *area);
void area_release(struct area *area);

/* Sets it to a pattern's bounding box, widened to hold `more` unless that is NULL. */
void area_set(struct area *area, const moore_summary *summary, const struct area *more);

struct camera {
    mpz_t middle[2]; /* a cell */
    int zoom;        /* a dot is 2^zoom cells a side, so below 0 a cell has several dots */
    int dots[2];
};

void camera_init(struct camera *camera);
void camera_release(struct camera *camera);

/* Moves by at least a cell, unless `dots` is 0. */
void camera_pan(struct camera *camera, int axis, int dots);

/* Keeps in place what is so many dots from the middle. */
void camera_zoom(struct camera *camera, int change, int across, int down);

bool camera_shows(const struct camera *camera, const struct area *area);

/* Centres the area, as large as it can be with a zoom of `closest` or more. */
void camera_fit(struct camera *camera, const struct area *area, int closest);

/* A viewport with a pixel for each dot, or for each cell where those are larger. */
struct frame {
    moore_viewport viewport;
    char corner[2][MOORE_NUMBER_SIZE];
    int magnification; /* a pixel is 2^magnification dots a side */
};

void camera_frame(const struct camera *camera, struct frame *frame);

/* The pixel of that viewport in which a column or row of cells lies, or one far beyond its edge. */
int camera_locate(const struct camera *camera, int axis, long cell);

#endif
