#include "describe/put.h"

static void put_probabilities(moore_value_sink sink, const moore_odds *odds,
                              const moore_position *position) {
    put_array(sink, "probabilities");
    for (size_t y = 0; y < moore_position_height(position); y++) {
        put_array(sink, NULL);
        for (size_t x = 0; x < moore_position_width(position); x++) {
            double probability = moore_odds_at(odds, x, y);
            if (probability < 0)
                put_null(sink, NULL);
            else
                put_real(sink, NULL, probability);
        }
        put_end(sink);
    }
    put_end(sink);
}

/* The cells that have this probability. */
static void put_cells(moore_value_sink sink, const char *key, const moore_odds *odds,
                      const moore_position *position, double probability) {
    put_array(sink, key);
    for (size_t y = 0; y < moore_position_height(position); y++)
        for (size_t x = 0; x < moore_position_width(position); x++)
            if (moore_odds_at(odds, x, y) == probability)
                put_point(sink, NULL, (moore_point){(int64_t)x, (int64_t)y});
    put_end(sink);
}

void moore_odds_describe(const moore_odds *odds, const moore_position *position,
                         const moore_point *best, moore_value_sink sink) {
    size_t x = 0, y = 0;
    moore_fit fit = moore_odds_fit(odds, &x, &y);
    put_string(sink, "status", fit == MOORE_FITS ? "solved" : "contradiction");
    if (fit != MOORE_FITS) {
        put_string(sink, "reason", moore_odds_reason(odds));
        if (fit == MOORE_UNFIT_HINT)
            put_point(sink, "hint", (moore_point){(int64_t)x, (int64_t)y});
        return;
    }
    put_probabilities(sink, odds, position);
    put_cells(sink, "safe", odds, position, 0);
    put_cells(sink, "mines", odds, position, 1);
    if (best)
        put_point(sink, "best", *best);
    else
        put_null(sink, "best");
}
