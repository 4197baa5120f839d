// The keywords that outlive the preprocessor, for the driver to read and remove. Unit tests define them away for g++,
// which would cost the kernel its checks and cycles. So this has no guard, and each inclusion brings them back.
#ifdef AIVSIM_DRIVER
#undef __aicore__
#undef __host__
#undef __ubuf__
#undef __gm__
// On the device they are macros, which headers for both sides ask about.
#define __aicore__ __aicore__
#define __host__ __host__
#define __ubuf__ __ubuf__
#define __gm__ __gm__
#endif
