#pragma once

#include <boost/test/unit_test.hpp>
#include <pinwheel/core/error.hpp>
#include <string>

namespace pw = pinwheel;

/// The message of the pw::Error that a call throws, or "" if it throws none.
template <class F>
std::string error_of(F call) {
    try {
        call();
    } catch (const pw::Error& error) {
        return error.what();
    }
    return "";
}

/// For BOOST_TEST: whether a text has a part, with both shown on failure.
inline boost::test_tools::predicate_result contains(const std::string& text, const std::string& part) {
    boost::test_tools::predicate_result result{text.find(part) != std::string::npos};
    result.message() << '"' << part << "\" is not in \"" << text << '"';
    return result;
}
