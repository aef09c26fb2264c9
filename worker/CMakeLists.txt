find_package(TBB REQUIRED)

carcsim_library(worker analysis)
target_link_libraries(worker PRIVATE TBB::tbb)

if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/external)
  file(CONFIGURE OUTPUT no_programs.cpp CONTENT [[
#include "engine/text/input_error.h"
#include "worker/programs.h"
namespace carcsim {
std::string ProgramVersion(const std::string&) { throw InputError("this build has no exec bots"); }
std::unique_ptr<ExternalBots> StartPrograms(const v1::Job&, const AllowedPrograms&) {
  throw InputError("this build has no exec bots");
}
}
]])
  target_sources(worker PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/no_programs.cpp)
endif()
