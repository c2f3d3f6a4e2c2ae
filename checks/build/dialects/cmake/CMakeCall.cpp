#include "checks/build/dialects/cmake/CMakeCall.h"

namespace cudamigrate::build {

std::string CMakeCommand::keyword(size_t I) const {
  return I < Args.size() && !Args[I].IsQuoted ? Args[I].Code.spelling() : "";
}

size_t CMakeCommand::find(StringRef Keyword) const {
  size_t I = 0;
  while (I < Args.size() && keyword(I) != Keyword)
    ++I;
  return I;
}

Node CMakeCommand::operator[](size_t I) const {
  return I < Args.size() ? Args[I].Code : concat({});
}

Node CMakeCommand::joined(size_t Begin, size_t End, StringRef Between) const {
  std::vector<Node> Parts;
  for (size_t I = Begin; I < std::min(End, Args.size()); ++I)
    Parts.push_back(Args[I].Code);
  return concat(std::move(Parts), Between);
}

std::pair<size_t, size_t> CMakeCommand::unquotedArchitectures() const {
  size_t Begin = find("CUDA_ARCHITECTURES") + 1, End = Begin;
  while (keyword(End).find_first_of("123456789") == 0)
    ++End;
  return {Begin, End};
}

Node withArguments(Op Does, const CMakeCommand &Call) {
  Node Result = node(Does).named(Call.Name).at(Call.Where);
  for (const CMakeCommand::Argument &Each : Call.Args)
    Result.add(Each.IsQuoted ? node(Op::Item, Each.Code) : Each.Code);
  return Result;
}

} // namespace cudamigrate::build
