#include "moore/soup.h"

#include "base/error.h"
#include "soup/kitchen.h"

moore_status moore_soup(const moore_soup_options *options, const moore_limits *limits,
                        moore_census **census, moore_error *error) {
    *census = NULL;
    struct soup_plan plan;
    struct job job;
    struct kitchen *kitchen = NULL;
    TRY(soup_plan_make(options, &plan, error));
    job_start(&job, limits, error);
    job.progress = (moore_progress){"soups", 0, (double)plan.count};
    TRY(kitchen_new(&plan, &job, &kitchen));
    struct soup_census whole;
    soup_census_init(&whole, &job.budget);
    moore_status status = kitchen_run(kitchen, 0, plan.count, &whole);
    kitchen_free(kitchen);
    if (status == MOORE_OK)
        status = soup_census_publish(&whole, &plan, census, error);
    soup_census_release(&whole);
    return status;
}
