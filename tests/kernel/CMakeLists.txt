# The kernels against the oracle. This program needs nothing but libc, so that it can also be built
# for Arm and run under qemu.

file(GLOB checks CONFIGURE_DEPENDS *.c)
add_executable(kernel_check ${checks})
target_link_libraries(kernel_check PRIVATE test_support)
add_test(NAME kernel/native COMMAND kernel_check)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT MOORE_SANITIZE)
  find_program(MOORE_ARM_CC aarch64-linux-gnu-gcc REQUIRED)
  find_program(MOORE_ARM_QEMU qemu-aarch64 REQUIRED)
  find_program(MOORE_X86_QEMU qemu-x86_64 REQUIRED)

  set(needed
    base/cgroup.c base/cycle.c base/error.c base/job.c base/memory.c base/memory_os.c base/options.c
    base/threads.c base/unicode.c
    kernel/kernel.c kernel/lookup.c kernel/neon.c kernel/portable.c
    rule/compile.c rule/name.c rule/surface.c
    pattern/grid.c
    engine/dense/margin.c engine/dense/stepper.c engine/dense/sweep.c
    ../tests/oracle/board.c ../tests/support/boards.c ../tests/support/kernels.c)
  list(TRANSFORM needed PREPEND ${source_dir}/)
  file(GLOB_RECURSE headers ${source_dir}/kernel/*.h ${source_dir}/engine/dense/*.h *.h)
  add_custom_command(OUTPUT kernel_check_arm
    COMMAND ${MOORE_ARM_CC} -O2 -std=gnu11 -Wall -Wextra -Wconversion -D_GNU_SOURCE -static -pthread
            -ffunction-sections -Wl,--gc-sections
            -I${PROJECT_SOURCE_DIR}/include -I${source_dir} -I${PROJECT_SOURCE_DIR}/tests
            ${checks} ${needed} -o kernel_check_arm
    DEPENDS ${checks} ${needed} ${headers})
  add_custom_target(arm_kernel_check ALL DEPENDS kernel_check_arm)
  add_test(NAME kernel/neon COMMAND ${MOORE_ARM_QEMU} kernel_check_arm neon)

  # The command must also start on the oldest 64-bit CPU, and fall back to the portable kernel.
  add_test(NAME kernel/oldest_cpu COMMAND ${MOORE_X86_QEMU} -cpu qemu64 $<TARGET_FILE:moore>
           life --json ${PROJECT_SOURCE_DIR}/examples/glider.txt)
  set_tests_properties(kernel/oldest_cpu PROPERTIES PASS_REGULAR_EXPRESSION "\"population\":9,")
endif()
