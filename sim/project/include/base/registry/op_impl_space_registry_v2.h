// What the operator libraries' shared gtest main sets up before their kernel tests. It names a library of tiling
// functions, which only tests with a faked TilingContext would call, and aivsim has no such fake. So nothing is loaded.
#pragma once

#include <memory>
#include <vector>

#include "graph/ascend_string.h"
#include "graph/error_codes.h"

namespace gert {

class OppSoDesc {
 public:
  OppSoDesc(const std::vector<ge::AscendString>& /*libraries*/, const ge::AscendString& /*package*/) {}
};

class OpImplSpaceRegistryV2 {
 public:
  ge::graphStatus AddSoToRegistry(const OppSoDesc& /*libraries*/) { return ge::GRAPH_SUCCESS; }
};

class DefaultOpImplSpaceRegistryV2 {
 public:
  static DefaultOpImplSpaceRegistryV2& GetInstance() {
    static DefaultOpImplSpaceRegistryV2 instance;
    return instance;
  }

  ge::graphStatus SetSpaceRegistry(const std::shared_ptr<OpImplSpaceRegistryV2>& registry) {
    registry_ = registry;
    return ge::GRAPH_SUCCESS;
  }
  std::shared_ptr<OpImplSpaceRegistryV2> GetSpaceRegistry() const { return registry_; }

 private:
  std::shared_ptr<OpImplSpaceRegistryV2> registry_;
};

}  // namespace gert
