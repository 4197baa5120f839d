// What installing the vendor's operator package would give: a header for each operator, and libcust_opapi.so.
#pragma once

#include "sim/project/loader/operator_project.h"

namespace aivsim::aclnn {

struct Package {
  /// By file name.
  std::map<std::string, std::string> headers;
  /// In the cache. Empty without projects.
  std::filesystem::path library;
  /// The names under which the projects' own builds would install them.
  std::set<std::string> vendors;
};

/// Also compiles op_host, and the likeliest kernels, so that a test under a time limit need not. Throws InputError.
Package build_package(std::vector<project::ProjectSources> projects);

}  // namespace aivsim::aclnn
