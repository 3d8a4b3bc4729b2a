# How CMake compiles and links ASC. ascref-cc takes the options of gcc.
set(CMAKE_ASC_FLAGS_INIT "$ENV{ASCFLAGS} ${CMAKE_ASC_FLAGS_INIT}")
string(APPEND CMAKE_ASC_FLAGS_DEBUG_INIT " -O0 -g")
string(APPEND CMAKE_ASC_FLAGS_RELEASE_INIT " -O3 -DNDEBUG")
string(APPEND CMAKE_ASC_FLAGS_RELWITHDEBINFO_INIT " -O2 -g -DNDEBUG")
string(APPEND CMAKE_ASC_FLAGS_MINSIZEREL_INIT " -Os -DNDEBUG")
cmake_initialize_per_config_variable(CMAKE_ASC_FLAGS "Flags used by the ASC compiler")

set(_ascref_options "")
if(CMAKE_ASC_ARCHITECTURES)
  string(APPEND _ascref_options " --npu-arch=${CMAKE_ASC_ARCHITECTURES}")
endif()
if(CMAKE_ASC_ENABLE_SIMT)
  string(APPEND _ascref_options " --enable-simt")
endif()
if(CMAKE_ASC_STANDARD)
  string(APPEND _ascref_options " -std=c++${CMAKE_ASC_STANDARD}")
endif()

set(CMAKE_INCLUDE_FLAG_ASC "-I")
set(CMAKE_INCLUDE_SYSTEM_FLAG_ASC "-isystem ")
set(CMAKE_ASC_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
set(CMAKE_ASC_COMPILE_OPTIONS_PIC "-fPIC")
set(CMAKE_ASC_COMPILE_OPTIONS_PIE "-fPIE")
set(CMAKE_ASC_COMPILE_OPTIONS_VISIBILITY "-fvisibility=")
set(CMAKE_ASC_LINKER_WRAPPER_FLAG "-Wl,")
set(CMAKE_ASC_LINKER_WRAPPER_FLAG_SEP ",")
set(CMAKE_SHARED_LIBRARY_SONAME_ASC_FLAG "-Wl,-soname,")
set(CMAKE_EXE_EXPORTS_ASC_FLAG "-Wl,--export-dynamic")
foreach(_ascref_kind EXECUTABLE SHARED_LIBRARY SHARED_MODULE)
  set(CMAKE_${_ascref_kind}_RUNTIME_ASC_FLAG "-Wl,-rpath,")
  set(CMAKE_${_ascref_kind}_RUNTIME_ASC_FLAG_SEP ":")
endforeach()

# For a target that insists on another language's linker.
set(CMAKE_ASC_IMPLICIT_LINK_LIBRARIES
  "${ascref_LIBRARY_DIR}/libascref_cc.a" "${ascref_LIBRARY_DIR}/libascref.so" stdc++ m)

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(CMAKE_DEPFILE_FLAGS_ASC "-MD -MT <OBJECT> -MF <DEPFILE>")
else()
  set(CMAKE_DEPFILE_FLAGS_ASC "-MD -MT <DEP_TARGET> -MF <DEP_FILE>")
  set(CMAKE_ASC_DEPFILE_FORMAT gcc)
  set(CMAKE_ASC_DEPENDS_USE_COMPILER TRUE)
endif()

# CMake applies launchers only to its own languages.
function(_ascref_launcher result)
  set(quoted "")
  foreach(word IN LISTS ARGN)
    string(APPEND quoted "\"${word}\" ")
  endforeach()
  set(${result} "${quoted}" PARENT_SCOPE)
endfunction()
_ascref_launcher(_ascref_compile ${CMAKE_ASC_COMPILER_LAUNCHER})
_ascref_launcher(_ascref_link ${CMAKE_ASC_LINKER_LAUNCHER})

# ccache takes the source for C++ if -x says so, and knows no language by the suffix .asc.
set(CMAKE_ASC_COMPILE_OBJECT "${_ascref_compile}<CMAKE_ASC_COMPILER>${_ascref_options} \
<DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> --asc-aicore-lang -x c++ -c <SOURCE>")
set(CMAKE_ASC_LINK_EXECUTABLE "${_ascref_link}<CMAKE_ASC_COMPILER> \
<FLAGS> <CMAKE_ASC_LINK_FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_ASC_CREATE_SHARED_LIBRARY "${_ascref_link}<CMAKE_ASC_COMPILER> -shared \
<LANGUAGE_COMPILE_FLAGS> <LINK_FLAGS> <SONAME_FLAG><TARGET_SONAME> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_ASC_CREATE_SHARED_MODULE "${CMAKE_ASC_CREATE_SHARED_LIBRARY}")
set(CMAKE_ASC_ARCHIVE_CREATE "<CMAKE_AR> qcs <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_ASC_ARCHIVE_APPEND "<CMAKE_AR> qs <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_ASC_ARCHIVE_FINISH "")

set(CMAKE_ASC_INFORMATION_LOADED 1)
