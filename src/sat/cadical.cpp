#include "sat/cadical.h"

#include <cadical.hpp>
#include <cstdlib>
#include <new>

namespace {

class Stopper : public CaDiCaL::Terminator {
  public:
    Stopper(bool (*function)(void *), void *argument) : must_stop(function), context(argument) {}

    bool terminate() override {
        return must_stop(context);
    }

  private:
    bool (*must_stop)(void *);
    void *context;
};

} // namespace

struct cadical {
    Stopper stopper;
    CaDiCaL::Solver *solver;
};

/* CaDiCaL throws only when memory runs out, and is then in no state to be destroyed. Abandoning it
 * is better than crashing. */
template <typename Work> static cadical_result guard(cadical *cadical, Work work) noexcept {
    try {
        return work();
    } catch (...) {
        cadical->solver = nullptr;
        return CADICAL_OUT_OF_MEMORY;
    }
}

/* CaDiCaL takes each option's first value from the environment variable CADICAL_<OPTION>, so every
 * option is set again. Setting one that this version lacks does nothing. */
static void configure(CaDiCaL::Solver &solver) {
    solver.configure("default");
    /* That leaves out the options for debugging, which print or abort. */
    solver.set("quiet", 1);
    for (const char *option : {"check", "checkfrozen", "log", "profile", "verbose"})
        solver.set(option, 0);
    /* The proof is DRAT as text, whatever a version's defaults are. */
    for (const char *option : {"binary", "frat", "idrup", "lidrup", "lrat", "veripb"})
        solver.set(option, 0);
    /* Bounded variable addition, on in 3.0.0, aborts on a variable that was not declared first. */
    solver.set("factor", 0);
    solver.set("phase", 0); /* most cells are dead */
    /* Our formulas are large, and mostly refuted in few conflicts. None of these pays there. */
    for (const char *option : {"inprocessing", "stabilize", "chrono", "lucky"})
        solver.set(option, 0);
}

bool cadical_is_present() {
    return true;
}

cadical *cadical_new(FILE *proof, bool (*must_stop)(void *), void *context) {
    auto *made = new (std::nothrow) cadical{{must_stop, context}, nullptr};
    if (made == nullptr)
        return nullptr;
    cadical_result result = guard(made, [&] {
        made->solver = new CaDiCaL::Solver;
        configure(*made->solver);
        if (proof != nullptr)
            made->solver->trace_proof(proof, "proof");
        made->solver->connect_terminator(&made->stopper);
        return CADICAL_OPEN;
    });
    if (result == CADICAL_OPEN)
        return made;
    delete made;
    return nullptr;
}

void cadical_free(cadical *cadical) {
    if (cadical != nullptr)
        delete cadical->solver;
    delete cadical;
}

cadical_result cadical_add(cadical *cadical, const int32_t *literals, size_t count) {
    return guard(cadical, [&] {
        for (size_t i = 0; i < count; i++)
            cadical->solver->add(literals[i]);
        return CADICAL_OPEN;
    });
}

cadical_result cadical_solve(cadical *cadical, const int32_t *assumptions, size_t count) {
    return guard(cadical, [&] {
        for (size_t i = 0; i < count; i++)
            cadical->solver->assume(assumptions[i]);
        return static_cast<cadical_result>(cadical->solver->solve());
    });
}

cadical_result cadical_value(cadical *cadical, int32_t literal, bool *is_true) {
    return guard(cadical, [&] {
        *is_true = (cadical->solver->val(std::abs(literal)) > 0) == (literal > 0);
        return CADICAL_SATISFIABLE;
    });
}
