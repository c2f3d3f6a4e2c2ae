#include "checks/cxx/pp/UnitCache.h"

namespace cudamigrate::cxx {

std::shared_ptr<const TranslationUnit>
UnitCache::read(const SourceFile &Main, Release Toolkit,
                const CompileFlags *Command, TranslationUnit::Extent Read,
                VendorSwitches Vendors) {
  Key Wanted{&Main, Toolkit, Command, Read, Vendors};
  std::unique_lock Guard(Lock);
  std::shared_ptr<Slot> &Listed = Slots[Wanted];
  if (!Listed)
    Listed = std::make_shared<Slot>();
  std::shared_ptr<Slot> Own = Listed;
  Guard.unlock();
  return Own->get([&] {
    auto Unit = std::make_shared<const TranslationUnit>(Index, Main, Toolkit,
                                                        Command, Read, Vendors);
    admit(Wanted, Unit->bytes());
    return Unit;
  });
}

void UnitCache::admit(const Key &New, size_t Bytes) {
  std::scoped_lock Guard(Lock);
  Kept.emplace_back(New, Bytes);
  KeptBytes += Bytes;
  for (; KeptBytes > limits::KeptUnitMebibytes << 20; Kept.pop_front()) {
    Slots.erase(Kept.front().first);
    KeptBytes -= Kept.front().second;
  }
}

} // namespace cudamigrate::cxx
