// The simd back end's lane type: a few Highway vectors side by side. Their instructions are independent,
// so one's square roots and divisions run while another's are waited for.

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;

inline constexpr std::size_t pack_vectors = 2;
inline constexpr std::size_t vector_lanes = hn::MaxLanes(Tag{});

#undef VOLLEY_EACH_VECTOR
#define VOLLEY_EACH_VECTOR _Pragma("GCC unroll 4") for (std::size_t i = 0; i < pack_vectors; ++i)

struct Pack {
  hn::Vec<Tag> part[pack_vectors];

  Pack() = default;
  HWY_INLINE explicit Pack(float value) { VOLLEY_EACH_VECTOR part[i] = hn::Set(Tag{}, value); }
};

struct PackMask {
  hn::Mask<Tag> part[pack_vectors];
};

#undef VOLLEY_PACK_FUNCTION
#define VOLLEY_PACK_FUNCTION(Result, signature, expression) \
  HWY_INLINE Result signature {                             \
    Result out;                                             \
    VOLLEY_EACH_VECTOR out.part[i] = expression;            \
    return out;                                             \
  }

// clang-format off
VOLLEY_PACK_FUNCTION(Pack, operator+(const Pack& a, const Pack& b), hn::Add(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(Pack, operator-(const Pack& a, const Pack& b), hn::Sub(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(Pack, operator*(const Pack& a, const Pack& b), hn::Mul(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(Pack, operator/(const Pack& a, const Pack& b), hn::Div(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(PackMask, operator>(const Pack& a, const Pack& b), hn::Gt(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(PackMask, operator>=(const Pack& a, const Pack& b), hn::Ge(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(PackMask, both(const PackMask& a, const PackMask& b), hn::And(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(PackMask, unless(const PackMask& a, const PackMask& b), hn::AndNot(b.part[i], a.part[i]))
VOLLEY_PACK_FUNCTION(Pack, root(const Pack& a), hn::Sqrt(a.part[i]))
VOLLEY_PACK_FUNCTION(Pack, choose(const PackMask& m, const Pack& a, const Pack& b), hn::IfThenElse(m.part[i], a.part[i], b.part[i]))
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
// Only x86's instructions treat NaN and signed zeros exactly as `a < b ? a : b` does.
VOLLEY_PACK_FUNCTION(Pack, lesser(const Pack& a, const Pack& b), hn::Min(a.part[i], b.part[i]))
VOLLEY_PACK_FUNCTION(Pack, greater(const Pack& a, const Pack& b), hn::Max(a.part[i], b.part[i]))
#else
HWY_INLINE Pack lesser(const Pack& a, const Pack& b) { return choose(b > a, a, b); }
HWY_INLINE Pack greater(const Pack& a, const Pack& b) { return choose(a > b, a, b); }
#endif

struct PackLanes {
  using Lane = Pack;
  using Whole = hn::RebindToSigned<Tag>;
  static constexpr std::uint32_t width = pack_vectors * vector_lanes;

  static VOLLEY_PACK_FUNCTION(Pack, load(const float* from), hn::LoadU(Tag{}, from + i * vector_lanes))
  static VOLLEY_PACK_FUNCTION(Pack, whole(const Pack& a), hn::ConvertTo(Tag{}, hn::ConvertTo(Whole{}, a.part[i])))
  static VOLLEY_PACK_FUNCTION(Pack, gather(const float* table, const Pack& index), hn::GatherIndex(Tag{}, table, hn::ConvertTo(Whole{}, index.part[i])))
  static HWY_INLINE void store(float* to, const Pack& a) { VOLLEY_EACH_VECTOR hn::StoreU(a.part[i], Tag{}, to + i * vector_lanes); }
};
// clang-format on

template <class AnyTag>
HWY_INLINE std::uint64_t vector_bits(AnyTag tag, hn::Mask<AnyTag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  return bytes[0] | std::uint64_t{bytes[1]} << 8U;
}

HWY_INLINE std::uint64_t lane_bits(const PackMask& mask) {
  std::uint64_t bits = 0;
  VOLLEY_EACH_VECTOR bits |= vector_bits(Tag{}, mask.part[i]) << (i * vector_lanes);
  return bits;
}

static_assert(block_size % PackLanes::width == 0);
