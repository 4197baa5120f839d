// Which files of a project's folder the vendor's build would compile for the 910B.
#pragma once

#include "sim/driver/compiler.h"
#include "sim/project/loader/definition.h"

namespace aivsim::project {

/// The entry's name in the vendor's convention: AddV2 becomes add_v2, LSTMCell lstm_cell.
std::string snake_case(const std::string& name);

/// Ever larger choices of host sources, to try in turn: first what the operators seem to need, last also the files
/// of other operators and chips. Both throw InputError if there is no such source.
std::vector<CompileRequest> host_requests(const ProjectSources& project);

/// Those in folders such as op_host/arch35, into which a tiling function for all chips calls. False if there are none.
bool add_other_chips_sources(const ProjectSources& project, CompileRequest& request);
CompileRequest kernel_request(const ProjectSources& project, const Definition& definition);

/// A launch can do without such a host source, if it is given every shape.
bool only_infers_shapes(const std::filesystem::path& source);

}  // namespace aivsim::project
