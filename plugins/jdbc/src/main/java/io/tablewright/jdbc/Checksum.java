package io.tablewright.jdbc;

import com.google.auto.value.AutoValue;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The number of some rows and the sum of their hashes, which any change to them alters. */
@AutoValue
public abstract class Checksum {
  public static final Checksum EMPTY = of(0, BigInteger.ZERO);

  public abstract long rows();

  abstract BigInteger sum();

  static Checksum of(long rows, BigInteger sum) {
    return new AutoValue_Checksum(rows, sum);
  }

  /** From a result whose first columns are the count and the sum. */
  public static Checksum of(ResultSet row) throws SQLException {
    long rows = row.getLong(1);
    return rows == 0 ? EMPTY : of(rows, row.getBigDecimal(2).toBigIntegerExact());
  }

  public static Checksum parse(String text) {
    int colon = text.indexOf(':');
    return of(Long.parseLong(text.substring(0, colon)), new BigInteger(text.substring(colon + 1)));
  }

  @Override
  public final String toString() {
    return rows() + ":" + sum();
  }
}
