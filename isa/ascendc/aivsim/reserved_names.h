// The other types that the device's headers declare in AscendC. After `using namespace AscendC`, a kernel's own global
// type of such a name is ambiguous there, and so it must be here.
#pragma once

#include <cstdint>

namespace AscendC {

enum class BinaryScalarOp : uint8_t { ADDS, MULS, MAXS, MINS, SUBS, DIVS, ANDS, ORS };
enum class CLAMPMODE : uint8_t { CLAMP_MAX, CLAMP_MIN };
enum class ClipReluMode : uint8_t { NOCLIP_RELU, CLIP_RELU };
enum class PaddingMode : uint8_t { Normal, Compact };
enum class ReduceMode : uint8_t { REDUCE_MAX, REDUCE_MIN, REDUCE_SUM };
enum class ReluMode : uint8_t { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };

// clang-format off
#define AIVSIM_RESERVED_TYPES(each) \
  each(AddDeqReluParams) each(AippChannelPaddingParams) each(AippColorSpaceConvParams) each(AippDataTypeConvParams) \
  each(AippInputFormat) each(AippPaddingParams) each(AippParams) each(AippSingleLineParams) each(AippSwapParams) \
  each(AlltoAllVParamCcu) each(AlltoAllvWriteParamExt) each(AntiQuantizeConfig) each(AntiQuantizeParams) \
  each(AntiQuantizePolicy) each(AntiquantParams) each(AscPowerFParams) each(AscPowerIParams) \
  each(AscendDeQuantConfig) each(AscendDeQuantParam) each(AscendDeQuantPolicy) each(AscendDequantParams) \
  each(AscendQuantParam) each(AscendQuantPolicy) each(AtanAlgo) each(AtanConfig) each(BarrierInfo) \
  each(BaseGlobalTensor) each(BaseLocalTensor) each(BaseTensor) each(BaseTensorTraitTensor) each(BasicAPIMaskStruct) \
  each(BatchNormParams) each(BinaryConfig) each(BinaryDefaultType) each(BitwiseAndConfig) each(BitwiseNotConfig) \
  each(BitwiseOrConfig) each(BitwiseXorConfig) each(BlockInfo) each(BlockRingBufInfo) each(BoolInst) \
  each(BroadCastLastND) each(BroadcastTiling) each(CCUMsg) each(CCUMsgExt) each(CO2Layout) each(CcuPrepareParam) \
  each(ClampConfig) each(CommonPrepareParam) each(CommonPrepareParamCcu) each(ConditionalMulti) \
  each(ConfusionTranspose012Params) each(ConfusionTranspose012Tiling) each(ConfusionTranspose0213Params) \
  each(ConfusionTranspose0213Tiling) each(ConfusionTranspose021Tiling) each(ConfusionTranspose102Tiling) \
  each(ConfusionTranspose210Tiling) each(ConfusionTranspose2ND012NParams) each(ConfusionTranspose2ND012NTiling) \
  each(ConfusionTranspose2NZ012NParams) each(ConfusionTranspose2NZ012NTiling) each(ConfusionTransposeOnlyTiling) \
  each(Conv2dParams) each(Conv2dTilling) each(Conv3DBpFilterConfigParams) each(Conv3DBpInputConfigParams) \
  each(Conv3DForwardConfigParams) each(CoreType) each(CosAlgo) each(CosConfig) each(CubeGroupMsgHead) \
  each(CubeMsgState) each(CubeResGroupHandle) each(DataBlock) each(DataCopyMVType) each(DeepNormParams) \
  each(DequantizeConfig) each(DequantizeParams) each(DequantizePolicy) each(DfxScopeGuard) each(DigammaParams) \
  each(DivAlgo) each(DivConfig) each(DropOutParams) each(DumpMessageHead) each(DumpMeta) each(DumpShapeMessageHead) \
  each(DumpShapeTlvInfo) each(DumpTensorTlvInfoHead) each(DumpTimeStamp) each(DumpType) each(ErfAlgo) \
  each(ErfConfig) each(ExpAlgo) each(ExpConfig) each(ExpParams) each(FixpipeConfig) each(FixpipeInfoParams) \
  each(FixpipeParams) each(FixpipeParamsArch3510) each(FixpipeParamsC310) each(FixpipeTiling) \
  each(FixpipeTilingV220) each(FmaConfig) each(FmatrixMode) each(FmodAlgo) each(FmodConfig) each(GeluParams) \
  each(GemmTiling) each(GetDstType) each(GetPadValueType) each(Gm2L1Nd2NzParams) each(Gm2L1Params) \
  each(GroupNormParams) each(HF32Mode) each(HF32TransMode) each(HalfUnion) each(HardEventAic) each(HardEventAiv) \
  each(Hccl) each(HcclApiOperType) each(HcclCMDType) each(HcclCombineOpParam) each(HcclDataType) each(HcclImpl) \
  each(HcclReduceOp) each(HcclServerConfig) each(HcclServerType) each(IbVerbsData) each(Int4Setter) \
  each(IntegerSubType) each(IntriInfo) each(IsEqual) each(IsInfConfig) each(IsNanConfig) each(IsResetLoad3dConfig) \
  each(IsStaticLayout) each(KFC_Enum) each(KfcCommClient) each(KfcCommServer) each(KfcMsg) each(KfcWorkspace) \
  each(L12UBDumpCtrlMessage) each(LGammaParams) each(LastAxisShapeND) each(LayerNormGradBetaParams) \
  each(LayerNormGradParams) each(LayerNormParams) each(LayerNormRstdTmpTensorParams) each(LnAlgo) each(LnConfig) \
  each(Load2DBitModeParam) each(Load3DBitModeParam) each(LoadData2DMxParams) each(LoadData2DParamsV2) \
  each(LoadData2dTransposeParamsV2) each(LoadData3DParamsV1) each(LoadData3DParamsV2Pro) each(LoadDataRepeatParam) \
  each(LoadDataRepeatParamWithStride) each(LoadImageToLocalParams) each(Log10Algo) each(Log10Config) each(Log2Algo) \
  each(Log2Config) each(LogAlgo) each(LogConfig) each(LogicalAndConfig) each(LogicalAndsConfig) \
  each(LogicalNotConfig) each(LogicalOrConfig) each(LogicalOrsConfig) each(LogicalXorConfig) each(LoopMode) \
  each(MC2_BUFFER_LOCATION) each(MSG_STATE) each(MaskSetter) each(MatMulInfo) each(MatmulConfigParams) \
  each(MatmulOrgShape) each(MatmulUserDefInfo) each(MemDetails) each(MemoryT) each(MmTaskCnt) \
  each(MmadBitModeParams) each(MsgGroupSync) each(MsgGroupSyncAux) each(MsgMatmulCnt) each(MsgUBAvailable) \
  each(MultiCopyLoopInfo) each(MultiCopyParams) each(MultipliesUnaryLeftFold) each(NamedTensor) each(Nd2NzParamsV2) \
  each(NdDmaConfig) each(NormalizeTmpTensor) each(NotNumUnion) each(Nz2DnParams) each(Nz2NdParams) \
  each(OverrideStrategy) each(PcieCtrl) each(PhiloxRandomParams) each(PowerAlgo) each(PowerConfig) \
  each(PowerFParams) each(PowerIParams) each(PrintTlvInfoHead) each(Product) each(ProposalIntriParams) \
  each(QuantParams) each(QuantizeConfig) each(QuantizeParams) each(QuantizePolicy) each(QuitCnt) \
  each(ReciprocalAlgo) each(ReciprocalConfig) each(ReduceLastND) each(ReduceRepeatParams) each(ReduceXorSumParam) \
  each(RingBufReadInfo) each(RingBufWriteInfo) each(RintConfig) each(RsqrtAlgo) each(RsqrtConfig) each(ScopeType) \
  each(SetFMatrixBitModeParams) each(ShapeInfoParams) each(SimtDumpMeta) each(SinAlgo) each(SinConfig) \
  each(SinCosConfig) each(SizeOfBits) each(SkipTlvInfo) each(SpecialPurposeReg) each(SpmInfo) each(SqrtAlgo) \
  each(SqrtConfig) each(StaticLayoutSize) each(SymbolOverrideAdd) each(SymbolOverrideAnd) \
  each(SymbolOverrideCompare) each(SymbolOverrideDiv) each(SymbolOverrideMul) each(SymbolOverrideOr) \
  each(SymbolOverrideSub) each(SyncAllConfig) each(SysWorkspaceDesc) each(TBufHandleAux) each(TBufPoolExtImpl) \
  each(TBufPoolImpl) each(TBufType) each(TEventPool) each(TPipeBase) each(TPipeBufPool) each(TPipeImpl) \
  each(TShapeType) each(TShareBuf) each(TanhAlgo) each(TanhConfig) each(TanhParams) each(TilingInfo) \
  each(TimeStampId) each(TopKAlgo) each(TopKConfig) each(TopKOrder) each(TransformParams) each(Transpose4dParams) \
  each(WelfordFinalizeConfig) each(WelfordFinalizeTilingData) each(WelfordFinalizeTmpTensors) each(nesting_depth)
// clang-format on
#define AIVSIM_RESERVED(name)                                                                                          \
  struct __attribute__((unavailable("aivsim: " #name " is the device library's own, or serves other cores or chips"))) \
  name;
AIVSIM_RESERVED_TYPES(AIVSIM_RESERVED)
#undef AIVSIM_RESERVED
#undef AIVSIM_RESERVED_TYPES

}  // namespace AscendC
