// Filling in a Mustache template, with every text escaped.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <kainjow/mustache.hpp>

#include "report/wording.hpp"

namespace espbench::report {

using Data = kainjow::mustache::data;
using List = kainjow::mustache::list;
using Object = kainjow::mustache::object;

// A template looks for a missing name in the enclosing objects, so every object has all of its own.
// To a template an empty string is true.
inline Data if_any(const std::string& text) {
    return text.empty() ? Data(false) : Data(text);
}

Data list_of(const auto& items, const auto& convert) {
    Data list(Data::type::list);
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

inline Data texts(const std::vector<std::string>& items) {
    return List(items.begin(), items.end());
}

inline std::string render(std::string_view source, const Data& data) {
    kainjow::mustache::mustache page{std::string(source)};
    page.set_custom_escape(markup_escaped);
    std::string html = page.render(data);
    if (!page.is_valid()) throw std::logic_error(page.error_message());
    return html;
}

}  // namespace espbench::report
