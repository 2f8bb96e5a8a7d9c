/* A student's solution of either task, with the fault that is named: solution TASK FAULT */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 1002 };

static char field[SIDE][SIDE], next[SIDE][SIDE];
static int n, m, k = 1;
static bool is_life;

/* clang-format off */
#define FAULTS(F) \
    F(in_place) F(torus) F(rows_run_on) F(counts_itself) F(swapped_header) F(swapped_bounds) \
    F(extra_step) F(missing_step) F(no_diagonals) F(skips_edges) F(first_row_unseen) \
    F(last_column_unseen) F(highlife) F(survives_with_4) F(do_while) F(steps_mod_2) \
    F(steps_capped) F(stops_on_same_population) F(small_array) F(eight_is_zero) F(zero_is_dot) \
    F(corner_unseen) F(crashes_on_one_column) F(returns_1) F(prints_header) F(no_last_line_end) \
    F(prints_nul)
#define DECLARE(name) static bool name;
#define CHOOSE(name) name = strcmp(argv[2], #name) == 0;
FAULTS(DECLARE)
/* clang-format on */

static bool is_alive(int i, int j) {
    if (torus)
        i = (i + n) % n, j = (j + m) % m;
    if (rows_run_on && (j < 0 || j == m))
        i += j < 0 ? -1 : 1, j = (j + m) % m;
    if ((swapped_bounds && (i >= m || j >= n)) || (small_array && j >= 128) ||
        (corner_unseen && i == n - 1 && j == m - 1))
        return false;
    return i >= first_row_unseen && i < n && j >= 0 && j < m - last_column_unseen &&
           (field[i][j] == 'X' || field[i][j] == '*');
}

static char next_cell(int i, int j) {
    int count = 0;
    for (int di = -1; di <= 1; di++)
        for (int dj = -1; dj <= 1; dj++)
            if ((di || dj || counts_itself) && !(di && dj && no_diagonals))
                count += is_alive(i + di, j + dj);
    if (is_life && field[i][j] == 'X')
        return count == 2 || count == 3 || (count == 4 && survives_with_4) ? 'X' : '.';
    if (is_life)
        return count == 3 || (count == 6 && highlife) ? 'X' : '.';
    if (field[i][j] == '*' || (count == 0 && zero_is_dot))
        return field[i][j];
    return (char)('0' + (eight_is_zero ? count % 8 : count));
}

/* Returns the change in the population. */
static int step(void) {
    int change = 0;
    for (int i = 0; i < n; i++)
        memcpy(next[i], field[i], (size_t)m);
    for (int i = skips_edges; i < n - skips_edges; i++) {
        for (int j = skips_edges; j < m - skips_edges; j++) {
            next[i][j] = next_cell(i, j);
            change += (next[i][j] == 'X') - (field[i][j] == 'X');
            if (in_place)
                field[i][j] = next[i][j];
        }
    }
    for (int i = 0; i < n; i++)
        memcpy(field[i], next[i], (size_t)m);
    return change;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    FAULTS(CHOOSE)
    is_life = strcmp(argv[1], "life") == 0;
    if (scanf("%d %d", swapped_header ? &m : &n, swapped_header ? &n : &m) != 2 ||
        (is_life && scanf("%d", &k) != 1))
        return 2;
    for (int i = 0; i < n * m; i++)
        if (scanf(" %c", &field[i / m][i % m]) != 1)
            return 2;
    if (crashes_on_one_column && m == 1 && n > 2)
        raise(SIGSEGV);

    k += extra_step - missing_step + (do_while && k == 0);
    k = steps_mod_2 && k > 100 ? 100 + k % 2 : k;
    for (int done = 0; done < k && !(steps_capped && done == 127); done++)
        if (step() == 0 && stops_on_same_population)
            break;

    if (prints_header)
        printf("%d %d\n", n, m);
    for (int i = 0; i < n; i++) {
        fwrite(field[i], 1, (size_t)m + prints_nul, stdout);
        if (i < n - 1 || !no_last_line_end)
            putchar('\n');
    }
    return returns_1;
}
