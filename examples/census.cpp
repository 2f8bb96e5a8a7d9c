// From C++: counts the objects that a built-in pattern settles into.
//
//     c++ census.cpp $(pkg-config --cflags --libs moore) -o census
//     ./census r-pentomino
#include <moore/moore.h>

#include <cstdlib>
#include <iostream>
#include <memory>
#include <stdexcept>

namespace {

using Pattern = std::unique_ptr<moore_pattern, decltype(&moore_pattern_free)>;
using Identity = std::unique_ptr<moore_identity, decltype(&moore_identity_free)>;

Pattern builtin(const char *name) {
    moore_error error;
    moore_pattern *pattern = nullptr;
    if (moore_pattern_builtin(name, nullptr, &pattern, &error) != MOORE_OK)
        throw std::runtime_error(error.message);
    return {pattern, moore_pattern_free};
}

Identity identify(const Pattern &pattern) {
    moore_error error;
    moore_identity *identity = nullptr;
    if (moore_identify(pattern.get(), 0, nullptr, &identity, &error) != MOORE_OK)
        throw std::runtime_error(error.message);
    return {identity, moore_identity_free};
}

} // namespace

int main(int argc, char **argv) try {
    const Identity identity = identify(builtin(argc > 1 ? argv[1] : "r-pentomino"));
    if (identity->kind == MOORE_KIND_UNKNOWN)
        throw std::runtime_error(identity->reason);
    if (identity->kind != MOORE_KIND_SETTLES)
        throw std::runtime_error("it is not a pattern that settles into something else");
    for (const moore_tally *tally = identity->census; tally != nullptr; tally = tally->next)
        std::cout << tally->count << ' ' << (tally->name != nullptr ? tally->name : tally->apgcode)
                  << '\n';
    return EXIT_SUCCESS;
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return EXIT_FAILURE;
}
