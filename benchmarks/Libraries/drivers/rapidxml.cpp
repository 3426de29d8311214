// Parses a copy of a document into a tree, in place.

#include "driver.h"
#include <rapidxml.hpp>
#include <string>

static void addNode(Checksum *sum, const rapidxml::xml_node<> &node) {
  addString(sum, node.name());
  addString(sum, node.value());
  for (auto *each = node.first_attribute(); each;
       each = each->next_attribute()) {
    addString(sum, each->name());
    addString(sum, each->value());
  }
  for (auto *child = node.first_node(); child; child = child->next_sibling())
    addNode(sum, *child);
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::string copy(text, size);
  rapidxml::xml_document<> tree;
  tree.parse<rapidxml::parse_default>(&copy[0]);
  if (isThorough)
    addNode(&sum, tree);
  return sum.value;
}
