package io.tablewright.support.check.odcs;

import io.tablewright.api.table.Data;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import java.io.IOException;
import java.util.Optional;

/** The tables that a contract's other objects stand for, as foreign keys and queries need them. */
public interface ContractTables {
  Contract contract();

  /**
   * The rows of an object, or of a table that the contract only names. Nothing if none is found.
   */
  Optional<Data> read(String name) throws IOException;

  default Optional<Data> read(Element object) throws IOException {
    return read(object.name());
  }
}
