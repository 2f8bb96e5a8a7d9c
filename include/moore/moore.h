/* libmoore: Conway's Life and Minesweeper. This header includes the whole API.
 *
 * The library never prints, exits or keeps mutable global state. Separate handles may be used from
 * separate threads; one handle needs a lock if any of its users changes it. */
#ifndef MOORE_H
#define MOORE_H

#include "moore/autoplay.h"
#include "moore/base.h"
#include "moore/certificate.h"
#include "moore/contest.h"
#include "moore/describe.h"
#include "moore/edit.h"
#include "moore/field.h"
#include "moore/game.h"
#include "moore/identify.h"
#include "moore/mines.h"
#include "moore/pattern.h"
#include "moore/picture.h"
#include "moore/position.h"
#include "moore/puzzle.h"
#include "moore/run.h"
#include "moore/share.h"
#include "moore/solve.h"
#include "moore/soup.h"
#include "moore/universe.h"

#endif
