# The compiler came with this file, so only a project's own choice needs a look.
if(NOT EXISTS "${CMAKE_ASC_COMPILER}")
  message(FATAL_ERROR "CMAKE_ASC_COMPILER is ${CMAKE_ASC_COMPILER}, which does not exist")
endif()
set(CMAKE_ASC_COMPILER_WORKS TRUE)
