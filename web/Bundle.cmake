# Writes page.c, which holds the page, the maps and the file WASM as cli/page.h declares them.
#
# A page that is opened from disk cannot load modules, so they are joined into plain scripts, each
# module in a scope of its own. That takes only these forms, to which ESLint holds the code:
#   import { a, b } from './c.js';        export const|function|async function|class d

cmake_minimum_required(VERSION 3.18)
set(web ${CMAKE_CURRENT_LIST_DIR})

# Appends a module to `script` after those that it imports, unless it is among the `joined`.
function(join file)
  string(MAKE_C_IDENTIFIER ${file} module)
  if(module IN_LIST joined)
    return()
  endif()
  list(APPEND joined ${module})
  file(READ ${web}/${file} code)
  get_filename_component(folder ${web}/${file} DIRECTORY)
  while(code MATCHES "\nimport ({[^}]*}) from '([^']*)';")
    file(RELATIVE_PATH imported ${web} ${folder}/${CMAKE_MATCH_2})
    string(MAKE_C_IDENTIFIER ${imported} name)
    string(REPLACE "${CMAKE_MATCH_0}" "\nconst ${CMAKE_MATCH_1} = ${name};" code "${code}")
    join(${imported})
  endwhile()
  string(REGEX MATCHALL "\nexport (const|function|async function|class) [A-Za-z0-9_]+" names "${code}")
  list(TRANSFORM names REPLACE ".* " "")
  list(JOIN names ", " names)
  string(REPLACE "\nexport " "\n" code "${code}")
  set(script "${script}const ${module} = (() => {\n${code}return { ${names} };\n})();\n" PARENT_SCOPE)
  set(joined ${joined} PARENT_SCOPE)
endfunction()

# The comments that start a line and the indents are left out, which saves a third of a script.
function(bundle entry result)
  set(script "'use strict';\n")
  join(${entry})
  string(REGEX REPLACE "\n */\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "\n" script "${script}")
  string(REGEX REPLACE "\n[\n ]+" "\n" script "${script}")
  if(script MATCHES "</script|<!--")
    message(FATAL_ERROR "${entry} holds '${CMAKE_MATCH_0}', which would break its script element")
  endif()
  set(${result} "${script}" PARENT_SCOPE)
endfunction()

# The SHA-256 in base64, by which the Content-Security-Policy lets a script run.
function(digest text result)
  set(alphabet ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  string(SHA256 hex "${text}")
  foreach(place RANGE 42)
    math(EXPR start "${place} * 6 / 4")
    string(SUBSTRING ${hex}0 ${start} 2 byte)
    math(EXPR value "0x${byte} >> (2 - ${place} * 6 % 4) & 63")
    string(SUBSTRING ${alphabet} ${value} 1 digit)
    string(APPEND digits ${digit})
  endforeach()
  set(${result} ${digits}= PARENT_SCOPE)
endfunction()

function(c_array file result)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
  set(${result} ${bytes} PARENT_SCOPE)
endfunction()

# One JSON object: the challenge's proved bounds, and the map of each reading under its name.
function(join_maps target)
  file(GLOB files ${web}/../puzzles/maps/*.json)
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WLE)
    file(READ ${file} map)
    string(APPEND members "${comma}\"${name}\":${map}")
    set(comma ,)
  endforeach()
  file(READ ${web}/../puzzles/bounds.json bounds)
  file(WRITE ${target} "{\"bounds\":${bounds},\"maps\":{${members}}}")
endfunction()

file(READ ${web}/style.css style)
bundle(page/main.js page_script)
bundle(worker/main.js worker_script)
digest("${page_script}" page_digest)
file(READ ${web}/index.html html)
string(CONFIGURE "${html}" html @ONLY)
file(WRITE page.html "${html}")

join_maps(maps.json)

c_array(page.html html)
c_array(maps.json maps)
c_array(${WASM} wasm)
file(WRITE page.c "#include \"page.h\"

const unsigned char page_html[] = {${html} 0};
const unsigned char page_maps[] = {${maps} 0};
const unsigned char page_wasm[] = {${wasm}};
const size_t page_wasm_size = sizeof page_wasm;
")
