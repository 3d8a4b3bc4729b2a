# find_package(ASC): the language ASC, compiled by ascref-cc, and the vendor's libraries by name.
include("${CMAKE_CURRENT_LIST_DIR}/../ascref/ascrefConfig.cmake")
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# Host code in C or C++ expects the vendor's headers and libraries too.
include_directories(SYSTEM ${ascref_INCLUDE_DIRS})
link_directories("${ascref_LIBRARY_DIR}/ascref" "${ascref_LIBRARY_DIR}")

function(ascendc_library target type)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
  add_library(${target} ${type} ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

function(ascendc_compile_definitions)
  target_compile_definitions(${ARGV})
endfunction()

function(ascendc_compile_options)
  target_compile_options(${ARGV})
endfunction()

function(ascendc_include_directories)
  target_include_directories(${ARGV})
endfunction()
