#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace volley::analysis {

/// A line of an export, built up in memory that is used again. Exports spend most of their time writing
/// numbers, which std::to_chars does several times faster than fmt.
class Line {
 public:
  Line& clear() {
    text_.clear();
    return *this;
  }
  Line& add(std::string_view text) {
    text_ += text;
    return *this;
  }
  Line& whole(std::uint64_t number, int base = 10) { return convert(number, base); }
  Line& fixed(double number, int decimals) { return convert(number, std::chars_format::fixed, decimals); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <class... Arguments>
  Line& convert(Arguments... arguments) {
    text_.append(digits_.data(),
                 std::to_chars(digits_.data(), digits_.data() + digits_.size(), arguments...).ptr);
    return *this;
  }

  std::string text_;
  std::array<char, 330> digits_{};  ///< Room for any double, in full.
};

}  // namespace volley::analysis
