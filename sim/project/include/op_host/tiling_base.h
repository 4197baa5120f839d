// Tiling as a class of steps, and registries of such classes, as the vendor's operator libraries write it. Each
// library has these under a namespace of its own.
#pragma once

#include <memory>

#include "op_common/op_host/util/math_util.h"
#include "op_common/op_host/util/shape_util.h"
#include "tiling/platform/platform_ascendc.h"

#ifndef ASCENDC_EXTERN_C
#define ASCENDC_EXTERN_C
#endif

namespace Ops::Base {

/// True on the 950 family only.
inline bool IsRegbaseSocVersion(const gert::ExtendedKernelContext* /*context*/) { return false; }

struct AiCoreParams {
  uint64_t ubSize = 0;
  uint64_t blockDim = 0;
  uint64_t numBlocks = 0;
  uint64_t aicNum = 0;
  uint64_t l1Size = 0;
  uint64_t l0aSize = 0;
  uint64_t l0bSize = 0;
  uint64_t l0cSize = 0;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass() = default;

  /// GRAPH_PARAM_INVALID means that this class does not serve the call, and the next one should try.
  ge::graphStatus DoTiling();
  virtual void Reset(gert::TilingContext* context) { context_ = context; }

 protected:
  // The steps, in the order in which they run.
  virtual ge::graphStatus GetShapeAttrsInfo() = 0;
  virtual ge::graphStatus GetPlatformInfo() = 0;
  virtual bool IsCapable() = 0;
  virtual ge::graphStatus DoOpTiling() = 0;
  virtual ge::graphStatus DoLibApiTiling() = 0;
  virtual ge::graphStatus GetWorkspaceSize() = 0;
  virtual ge::graphStatus PostTiling() = 0;
  virtual uint64_t GetTilingKey() const = 0;
  virtual void DumpTilingInfo() {}

  gert::TilingContext* context_;
  std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
  uint32_t blockDim_ = 0;
  uint64_t workspaceSize_ = 0;
  uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;
};

class TilingRegistry {
 public:
  static TilingRegistry& GetInstance();

  /// Tries the operator's classes, lowest priority number first; or those of the given priorities, in that order.
  ge::graphStatus DoTilingImpl(gert::TilingContext* context);
  ge::graphStatus DoTilingImpl(gert::TilingContext* context, const std::vector<int32_t>& priorities);

  template <typename T>
  bool aivsim_add(std::string name, int32_t priority) {
    // Some libraries quote the name, and some do not.
    name.erase(std::remove(name.begin(), name.end(), '"'), name.end());
    classes_[name][priority] = [](gert::TilingContext* context) {
      // A class may hide DoTiling with a private one of its own.
      const std::unique_ptr<TilingBaseClass> steps = std::make_unique<T>(context);
      return steps->DoTiling();
    };
    return true;
  }

 private:
  std::map<std::string, std::map<int32_t, gert::OpImplRegisterV2::TilingKernelFunc>> classes_;
};

}  // namespace Ops::Base

#define AIVSIM_LIBRARY_NAMESPACE(name)  \
  namespace name {                      \
  using Ops::Base::AiCoreParams;        \
  using Ops::Base::EnsureNotScalar;     \
  using Ops::Base::IsRegbaseSocVersion; \
  using Ops::Base::TilingBaseClass;     \
  using Ops::Base::TilingRegistry;      \
  }
AIVSIM_LIBRARY_NAMESPACE(Ops::Math::OpTiling)
AIVSIM_LIBRARY_NAMESPACE(Ops::NN::OpTiling)
AIVSIM_LIBRARY_NAMESPACE(Ops::NN::Optiling)
AIVSIM_LIBRARY_NAMESPACE(Ops::Cv::OpTiling)
AIVSIM_LIBRARY_NAMESPACE(Ops::Transformer::OpTiling)
#undef AIVSIM_LIBRARY_NAMESPACE

namespace Ops::Transformer {
using Base::CeilAlign;
using Base::CeilDiv;
}  // namespace Ops::Transformer

#define REGISTER_TILING_TEMPLATE(name, type, priority) \
  AIVSIM_REGISTRATION = ::Ops::Base::TilingRegistry::GetInstance().aivsim_add<type>(#name, priority)
#define REGISTER_OPS_TILING_TEMPLATE REGISTER_TILING_TEMPLATE
