#include "support/plain_text.hpp"

#include <gmock/gmock.h>

#include "support/utf16.hpp"

namespace espbench::test {
namespace {

TEST(PlainText, EachLineEndIsOneLineFeed) {
    for (const std::string end : {"\n", "\r", "\r\n", "\r\r\n", "\n\r"})
        EXPECT_EQ(plain_text("a" + end + end + "b" + end + "c"), "a\n\nb\nc");
    EXPECT_EQ(plain_text("a\rb\nc\r\n"), "a\nb\nc\n");
}

TEST(PlainText, DropsTheMarksOfJoinedFilesAndKeepsOtherBytes) {
    const std::string mark = "\xef\xbb\xbf";
    EXPECT_EQ(plain_text(mark + "x\n" + mark + "y\xe9"), "x\ny\xe9");
}

TEST(PlainText, ConvertsUtf16OfEitherOrder) {
    for (const std::endian order : {std::endian::little, std::endian::big})
        EXPECT_EQ(plain_text(utf16(u"é😀\r\n", order)), "é😀\n");
    EXPECT_EQ(plain_text(utf16(std::u16string{0xdc00, u'a'})), std::nullopt);
}

}  // namespace
}  // namespace espbench::test
