// Help with misspelt names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace volley::scenario {

/// The candidate that `word` is most likely a slip for, or empty if none is close.
std::string closest(std::string_view word, const std::vector<std::string>& candidates);

/// The end of an error message: "; did you mean 'x'?", or failing that a list of the candidates if it is
/// short.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

/// The user's text in single quotes, shortened, and with control characters and stray bytes escaped.
std::string in_quotes(std::string_view text);

/// The length of the longest prefix that is sound UTF-8.
std::size_t valid_utf8_length(std::string_view text);

}  // namespace volley::scenario
