# Each unit/test_*.c is a cmocka program, and each cli/test_*.py a unittest module that runs the
# binary named by $KERNSCOPE. None is part of the default build.
pkg_check_modules(TEST_LIBS IMPORTED_TARGET cmocka json-c)
find_program(PYTHON python3)
if(NOT TEST_LIBS_FOUND OR NOT PYTHON)
  message(STATUS "The tests need cmocka, json-c and Python 3")
  return()
endif()

add_custom_target(tests DEPENDS kernscope)
if(KERNSCOPE_MPI)
  add_dependencies(tests kernscope-mpi)
endif()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} ks_core PkgConfig::TEST_LIBS)
  add_dependencies(tests ${name})
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source ${cli_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli/${name} COMMAND ${PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli/${name} PROPERTIES ENVIRONMENT KERNSCOPE=$<TARGET_FILE:kernscope>)
endforeach()

# The fuzz targets. Any compiler replays their corpus; `make fuzz` builds the fuzzer with clang.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL fuzz/targets.c fuzz/listings.c
            ../src/cli/team_alone.c)
target_link_libraries(fuzz_targets ks_core)
add_executable(replay EXCLUDE_FROM_ALL fuzz/replay.c)
target_link_libraries(replay fuzz_targets ks_cli)
add_dependencies(tests replay)
file(GLOB corpora CONFIGURE_DEPENDS fuzz/corpus/*)
foreach(corpus ${corpora})
  get_filename_component(name ${corpus} NAME)
  add_test(NAME fuzz/${name} COMMAND replay ${name} ${corpus})
endforeach()

add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer.c)
target_link_libraries(fuzzer fuzz_targets ks_cli)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
