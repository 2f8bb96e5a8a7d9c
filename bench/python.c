/* The Python package, against NumPy. The build names the interpreter, the package and the script.
 */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

void bench_python(const char *moore) {
    (void)moore;
    struct cost cost;
    setenv("PYTHONPATH", PYTHON_PACKAGES, 1);
    if (!*PYTHON || !run_within((const char *[]){PYTHON, "-B", "-c", "import moore, numpy", NULL},
                                "python.out", 0, &cost)) {
        printf("Python is left out: it needs python3-dev and python3-numpy.\n");
        return;
    }
    run_process((const char *[]){PYTHON, "-B", PYTHON_SCRIPT, NULL}, "python.out");
    FILE *results = fopen("python.out", "r");
    if (!results)
        die("cannot read Python's results");
    for (char line[200]; fgets(line, sizeof line, results);) {
        char *rest = line;
        double ours = strtod(rest, &rest), numpy = strtod(rest, &rest),
               target = strtod(rest, &rest);
        rest[strcspn(rest, "\n")] = '\0';
        report(rest + 1, (struct figure){"ms", ours}, (struct figure){"NumPy", numpy},
               FASTER_BY_TIME, target);
    }
    fclose(results);
}
