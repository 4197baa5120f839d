// The keywords that outlive the preprocessor, for the driver to read and remove. Unit tests define them away for g++,
// which would cost the kernel its checks and cycles. So this has no guard, and each inclusion brings them back.
#ifdef AIVSIM_DRIVER
#undef __aicore__
#undef __host__
#undef __ubuf__
#undef __gm__
#define __gm__ __gm__
#endif
