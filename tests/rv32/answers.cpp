// Answers the file "questions" in the file "answers", through QEMU's semihosting. In both, each
// entry follows two bytes with its size.
#include <cstdio>
#include <cstdlib>

#include "tuning/questions.hpp"

int main() {
    using namespace espbench::test::tuning;
    std::FILE* questions = std::fopen("questions", "rb");
    std::FILE* answers = std::fopen("answers", "wb");
    if (questions == nullptr || answers == nullptr) std::_Exit(1);
    std::array<std::uint8_t, 2 + 2 * kLongestModulus> question{};
    AnswerRoom room{};
    for (std::uint16_t size = 0; std::fread(&size, sizeof size, 1, questions) == 1;) {
        if (size > question.size() || std::fread(question.data(), size, 1, questions) != 1)
            std::_Exit(1);
        size = static_cast<std::uint16_t>(answer(Question(question).first(size), room));
        std::fwrite(&size, sizeof size, 1, answers);
        std::fwrite(room.data(), 1, size, answers);
    }
    std::_Exit(std::fclose(answers));
}
