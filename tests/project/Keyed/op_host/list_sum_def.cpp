#include "register/op_def_registry.h"

namespace ops {
class ListSum : public OpDef {
 public:
  explicit ListSum(const char* name) : OpDef(name) {
    Input("list").ParamType(DYNAMIC).DataType({ge::DT_DOUBLE});
    Input("y").DataType({ge::DT_FLOAT, ge::DT_INT32});
    Output("y").DataType({ge::DT_FLOAT, ge::DT_INT32});
    Attr("tile").Int();
    Attr("negate").AttrType(OPTIONAL).Bool(false);
    Attr("table").AttrType(OPTIONAL).ListListInt({{1, 2}, {3, 4}});
    Attr("scales").AttrType(OPTIONAL).ListFloat({9, 1});

    OpAICoreConfig config;
    config.Input("list").DataType({ge::DT_FLOAT, ge::DT_INT32});
    config.ExtendCfgInfo("opFile.value", "total");
    AICore().AddConfig("ascend950").AddConfig("ascend910b", config);
  }
};
OP_ADD(ListSum);
}  // namespace ops
