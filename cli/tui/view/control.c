/* The viewer's loop: handle a key, advance to the wanted generation, and draw. */
#include "tui/view/viewer.h"

#include "report/progress.h"

#include <math.h>

/* Past 2^FRAME_SPEED generations a second, the steps grow instead of the frames coming faster. */
enum { FRAME_SPEED = 5, FASTEST = 1000, CLOSEST_FIT = -1, PAN_PARTS = 8 };

/* A long job gives way to any event. The universe is then exact for the generation that it reached,
 * and the rest is done afterwards. */
static bool keep_working(void *context, const moore_progress *progress) {
    struct viewer *viewer = context;
    (void)progress;
    if (viewer->pending.kind == EVENT_NONE)
        viewer->pending = terminal_wait(&viewer->terminal, 0);
    if (viewer->pending.kind != EVENT_NONE)
        return false;
    status_draw(viewer, true);
    terminal_show();
    return true;
}

static void stop(struct viewer *viewer) {
    viewer->is_playing = false;
    mpz_set(viewer->wanted, viewer->generation);
}

static moore_status measure(struct viewer *viewer, moore_error *error) {
    moore_limits limits = viewer->limits;
    limits.progress = NULL; /* there is nothing to draw until this is done */
    TRY(moore_universe_pattern(viewer->universe, &limits, &viewer->pattern, error));
    viewer->summary.size = sizeof viewer->summary;
    TRY(moore_pattern_summarize(viewer->pattern, NULL, &viewer->summary, error));
    mpz_set_str(viewer->generation, viewer->summary.generation, 10);
    area_set(&viewer->cells, &viewer->summary, &viewer->always_shown);
    return MOORE_OK;
}

static moore_status go_to_start(struct viewer *viewer, moore_error *error) {
    moore_universe_free(viewer->universe);
    TRY(moore_universe_new(viewer->scene->pattern, NULL, &viewer->universe, error));
    return measure(viewer, error);
}

/* Life cannot run backwards, so the way to an earlier generation is from the start. */
static moore_status advance_to_wanted(struct viewer *viewer, moore_error *error) {
    if (mpz_cmp(viewer->wanted, viewer->first) < 0)
        mpz_set(viewer->wanted, viewer->first);
    if (mpz_cmp(viewer->wanted, viewer->generation) < 0)
        TRY(go_to_start(viewer, error));
    if (mpz_cmp(viewer->wanted, viewer->generation) == 0)
        return MOORE_OK;
    char count[MOORE_NUMBER_SIZE];
    mpz_t distance;
    mpz_init(distance);
    mpz_sub(distance, viewer->wanted, viewer->generation);
    gmp_snprintf(count, sizeof count, "%Zd", distance);
    mpz_clear(distance);
    moore_error cause;
    moore_status status = moore_universe_advance(viewer->universe, count, &viewer->limits, &cause);
    TRY(measure(viewer, error));
    if (status != MOORE_OK && status != MOORE_CANCELLED) {
        viewer->failure = cause;
        stop(viewer);
    }
    return MOORE_OK;
}

/* Playing pauses where the answer meets the goal. */
static void play_frame(struct viewer *viewer) {
    unsigned long goal = (unsigned long)scene_goal(viewer->scene);
    mpz_set_ui(viewer->wanted, 0);
    mpz_setbit(viewer->wanted,
               viewer->speed > FRAME_SPEED ? (mp_bitcnt_t)(viewer->speed - FRAME_SPEED) : 0);
    mpz_add(viewer->wanted, viewer->wanted, viewer->generation);
    if (mpz_cmp_ui(viewer->generation, goal) < 0 && mpz_cmp_ui(viewer->wanted, goal) >= 0) {
        mpz_set_ui(viewer->wanted, goal);
        viewer->is_playing = false;
    }
}

static void size_camera(struct viewer *viewer) {
    viewer->camera.dots[0] = viewer->terminal.width * cells_dots(viewer, 0);
    viewer->camera.dots[1] = cells_lines(viewer) * cells_dots(viewer, 1);
}

static void fit(struct viewer *viewer) {
    size_camera(viewer);
    viewer->is_following = true;
    camera_fit(&viewer->camera, &viewer->cells, CLOSEST_FIT);
}

static void pan(struct viewer *viewer, int across, int down) {
    camera_pan(&viewer->camera, 0, across);
    camera_pan(&viewer->camera, 1, down);
    viewer->is_following &= !across && !down;
}

static void zoom(struct viewer *viewer, int change, int across, int down) {
    camera_zoom(&viewer->camera, change, across, down);
    viewer->is_following = false;
}

/* Gives each key its first name. */
static int plain_key(int key) {
    static const int aliases[][2] = {{TERMINAL_LEFT, 'h'},
                                     {TERMINAL_DOWN, 'j'},
                                     {TERMINAL_UP, 'k'},
                                     {TERMINAL_RIGHT, 'l'},
                                     {TERMINAL_HOME, 'r'},
                                     {TERMINAL_END, 'g'},
                                     {TERMINAL_ENTER, ' '},
                                     {'.', 'n'},
                                     {',', 'p'},
                                     {'=', '+'},
                                     {'_', '-'}};
    for (size_t i = 0; i < LENGTH(aliases); i++)
        if (aliases[i][0] == key)
            return aliases[i][1];
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

static void handle_time_key(struct viewer *viewer, int key) {
    if (key == ' ') {
        bool was_behind = mpz_cmp(viewer->generation, viewer->wanted) < 0;
        bool was_paused = !viewer->is_playing && !was_behind;
        stop(viewer);
        viewer->is_playing = was_paused;
    } else if (key == 'n' || key == 'p') {
        if (viewer->is_playing)
            stop(viewer);
        (key == 'n' ? mpz_add_ui : mpz_sub_ui)(viewer->wanted, viewer->wanted, 1);
    } else if (key == 'r' || (key == 'g' && scene_goal(viewer->scene))) {
        viewer->is_playing = false;
        mpz_set_ui(viewer->wanted, key == 'g' ? (unsigned long)scene_goal(viewer->scene) : 0);
    } else if ((key == ']' && viewer->speed < FASTEST) || (key == '[' && viewer->speed > 0)) {
        viewer->speed += key == ']' ? 1 : -1;
        if (viewer->is_playing) /* a step that was too large is dropped */
            mpz_set(viewer->wanted, viewer->generation);
    }
}

static void handle_camera_key(struct viewer *viewer, int key) {
    int across = viewer->camera.dots[0] / PAN_PARTS + 1,
        down = viewer->camera.dots[1] / PAN_PARTS + 1;
    pan(viewer, ((key == 'l') - (key == 'h')) * across, ((key == 'j') - (key == 'k')) * down);
    if (key == '+' || key == '-')
        zoom(viewer, key == '+' ? -1 : 1, 0, 0);
    if (key == 'b')
        viewer->is_braille = !viewer->is_braille && viewer->terminal.has_unicode;
    if (key == 'f' || (key == 'b' && viewer->is_following))
        fit(viewer);
}

static void handle_mouse(struct viewer *viewer, struct event event) {
    int across = cells_dots(viewer, 0), down = cells_dots(viewer, 1);
    if (event.kind == EVENT_PRESS && event.button >= BUTTON_WHEEL_UP)
        zoom(viewer, event.button == BUTTON_WHEEL_UP ? -1 : 1,
             event.x * across - viewer->camera.dots[0] / 2,
             (event.y - 1) * down - viewer->camera.dots[1] / 2);
    else if (event.kind == EVENT_RELEASE && viewer->drag_start.kind == EVENT_PRESS)
        pan(viewer, (viewer->drag_start.x - event.x) * across,
            (viewer->drag_start.y - event.y) * down);
    viewer->drag_start = event.button == BUTTON_LEFT ? event : (struct event){.kind = EVENT_NONE};
}

/* Returns false to quit. */
static bool handle_event(struct viewer *viewer, struct event event) {
    if (event.kind == EVENT_PRESS || event.kind == EVENT_RELEASE)
        handle_mouse(viewer, event);
    if (event.kind == EVENT_RESIZE && viewer->is_following)
        fit(viewer);
    if (event.kind != EVENT_KEY)
        return event.kind != EVENT_QUIT;
    int key = plain_key(event.key);
    viewer->shows_help = key == '?' && !viewer->shows_help;
    viewer->failure.status = MOORE_OK;
    handle_time_key(viewer, key);
    handle_camera_key(viewer, key);
    return key != 'q';
}

static void draw(struct viewer *viewer) {
    size_camera(viewer);
    if (viewer->is_following && mpz_cmp(viewer->generation, viewer->first) == 0)
        fit(viewer);
    else if (viewer->is_following && !camera_shows(&viewer->camera, &viewer->cells))
        camera_fit(&viewer->camera, &viewer->cells, viewer->camera.zoom);
    terminal_erase();
    if (cells_draw(viewer, &viewer->failure) != MOORE_OK)
        stop(viewer);
    status_draw(viewer, false);
    terminal_show();
}

static moore_status loop(struct viewer *viewer, moore_error *error) {
    TRY(go_to_start(viewer, error));
    mpz_set(viewer->first, viewer->generation);
    stop(viewer);
    for (double last_frame = 0;;) {
        draw(viewer);
        double interval = ldexp(1, -MIN(viewer->speed, FRAME_SPEED));
        double wait = viewer->is_playing ? last_frame + interval - progress_clock() : INFINITY;
        struct event event = viewer->pending;
        viewer->pending.kind = EVENT_NONE;
        if (event.kind == EVENT_NONE)
            event = terminal_wait(&viewer->terminal, wait);
        if (!handle_event(viewer, event))
            return MOORE_OK;
        if (viewer->is_playing && mpz_cmp(viewer->wanted, viewer->generation) == 0 &&
            progress_clock() >= last_frame + interval) {
            last_frame = progress_clock();
            play_frame(viewer);
        }
        TRY(advance_to_wanted(viewer, error));
    }
}

moore_status viewer_run(struct viewer *viewer, moore_error *error) {
    mpz_inits(viewer->first, viewer->generation, viewer->wanted, NULL);
    area_init(&viewer->cells);
    camera_init(&viewer->camera);
    viewer->speed = 4;
    viewer->is_following = true;
    viewer->is_braille &= viewer->terminal.has_unicode;
    viewer->limits.progress = keep_working;
    viewer->limits.context = viewer;
    moore_status status = loop(viewer, error);
    camera_release(&viewer->camera);
    area_release(&viewer->cells);
    mpz_clears(viewer->first, viewer->generation, viewer->wanted, NULL);
    moore_universe_free(viewer->universe);
    return status;
}
