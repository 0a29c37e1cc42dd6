# The notices of the libraries that go into Volley's binaries, taken from the packages that the build uses.
# VOLLEY_LIBRARY_NOTICES and VOLLEY_PROGRAM_NOTICES list them as NAME=FILE. The program needs both lists.
set(VOLLEY_NOTICE_DIR "" CACHE PATH "A folder of notices, each named after its library, to use before the system's")

# Adds to LIST the first that exists of the PATTERNS, and the licences that it only refers to.
function(volley_add_notice list name)
  if(VOLLEY_NOTICE_DIR)
    list(PREPEND ARGN ${VOLLEY_NOTICE_DIR}/${name})
  endif()
  foreach(pattern IN LISTS ARGN)
    file(GLOB found ${pattern})
    if(NOT found)
      continue()
    endif()
    list(GET found 0 notice)
    list(APPEND ${list} ${name}=${notice})
    file(READ ${notice} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" licences "${text}")
    foreach(licence IN LISTS licences)
      if(EXISTS ${licence})
        cmake_path(GET licence FILENAME short)
        file(REAL_PATH ${licence} licence)
        list(APPEND ${list} common-licenses-${short}=${licence})
      endif()
    endforeach()
    list(REMOVE_DUPLICATES ${list})
    return(PROPAGATE ${list})
  endforeach()
  list(APPEND VOLLEY_MISSING_NOTICES ${name})
  return(PROPAGATE VOLLEY_MISSING_NOTICES)
endfunction()

# Each further argument is NAME:DEBIAN_PACKAGE.
function(volley_add_debian_notices list)
  foreach(entry IN LISTS ARGN)
    string(REPLACE ":" ";" entry ${entry})
    list(POP_FRONT entry name package)
    volley_add_notice(${list} ${name} /usr/share/doc/${package}/copyright)
  endforeach()
  return(PROPAGATE ${list} VOLLEY_MISSING_NOTICES)
endfunction()

set(VOLLEY_LIBRARY_NOTICES "")
set(VOLLEY_PROGRAM_NOTICES "")
set(VOLLEY_MISSING_NOTICES "")
volley_add_debian_notices(VOLLEY_LIBRARY_NOTICES
  eigen:libeigen3-dev fmt:libfmt-dev highway:libhwy-dev libpng:libpng-dev random123:librandom123-dev
  thrust:libthrust-dev tomlplusplus:libtomlplusplus-dev utfcpp:libutfcpp-dev zlib:zlib1g-dev)
if(TARGET volley_cuda)
  # The toolkit may come from NVIDIA's installer, its Debian packages, Debian's own, or Python wheels.
  get_directory_property(toolkit DIRECTORY kernels DEFINITION CMAKE_CUDA_COMPILER_TOOLKIT_ROOT)
  volley_add_notice(VOLLEY_LIBRARY_NOTICES cuda-runtime ${toolkit}/EULA.txt /usr/share/doc/cuda-cudart-*/copyright
    /usr/share/doc/nvidia-cuda-dev/copyright ${toolkit}/dist-info/nvidia_cuda_runtime*/licenses/*)
  volley_add_notice(VOLLEY_LIBRARY_NOTICES cuda-cccl /usr/share/doc/cuda-cccl-*/copyright
    ${toolkit}/dist-info/nvidia_cuda_cccl*/licenses/* ${toolkit}/EULA.txt /usr/share/doc/libcub-dev/copyright)
endif()
if(VOLLEY_PROGRAM)
  volley_add_debian_notices(VOLLEY_PROGRAM_NOTICES
    asio:libasio-dev cli11:libcli11-dev cpp-httplib:libcpp-httplib-dev hdf5:libhdf5-dev isa-l:libisal-dev
    nlohmann-json:nlohmann-json3-dev)
endif()
