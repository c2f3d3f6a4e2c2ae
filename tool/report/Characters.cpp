#include "tool/report/Characters.h"
#include "tool/report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

namespace cudamigrate::report {

StringRef takeCharacter(StringRef &Text) {
  size_t Size = llvm::isLegalUTF8Sequence(Text.bytes_begin(), Text.bytes_end())
                    ? llvm::getNumBytesForUTF8(*Text.bytes_begin())
                    : 1;
  StringRef Character = Text.take_front(Size);
  Text = Text.drop_front(Size);
  return Character;
}

std::string validUtf8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

static std::string printableCharacter(StringRef Character) {
  const llvm::UTF8 *Next = Character.bytes_begin();
  llvm::UTF32 Code = 0;
  if (llvm::convertUTF8Sequence(&Next, Character.bytes_end(), &Code,
                                llvm::strictConversion) != llvm::conversionOK)
    return "<" + llvm::toHex(Character) + ">";
  if (llvm::sys::unicode::isPrintable(static_cast<int>(Code)))
    return Character.str();
  std::string Digits = llvm::utohexstr(Code);
  return "<U+" + std::string(4 - std::min<size_t>(Digits.size(), 4), '0') +
         Digits + ">";
}

std::string printable(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size());
  while (!Text.empty()) {
    StringRef Plain = Text.take_while(llvm::isPrint);
    Result += Plain;
    Text = Text.drop_front(Plain.size());
    if (!Text.empty())
      Result += printableCharacter(takeCharacter(Text));
  }
  return Result;
}

std::string printableCode(StringRef Text) {
  constexpr unsigned TabStop = 8;
  std::string Result;
  unsigned Width = 0;
  for (size_t Tab = 0; (Tab = Text.find('\t')) != StringRef::npos;) {
    std::string Part = printable(Text.take_front(Tab));
    Width += displayWidth(Part);
    unsigned Blanks = TabStop - Width % TabStop;
    Result.append(Part).append(Blanks, ' ');
    Width += Blanks;
    Text = Text.drop_front(Tab + 1);
  }
  return Result + printable(Text);
}

unsigned displayWidth(StringRef Printable) {
  return std::max(0, llvm::sys::unicode::columnWidthUTF8(Printable));
}

StringRef firstCharacters(StringRef Text, size_t Count) {
  StringRef Rest = Text;
  for (; Count && !Rest.empty(); --Count)
    takeCharacter(Rest);
  return Text.drop_back(Rest.size());
}

} // namespace cudamigrate::report
