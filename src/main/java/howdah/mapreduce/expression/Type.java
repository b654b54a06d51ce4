package howdah.mapreduce.expression;

/** What an expression gives. */
public enum Type {
  INTEGER,
  DECIMAL,
  /** Held as ISO text, which sorts as dates do. */
  DATE,
  STRING,
  /** A condition: never a column's type. */
  BOOLEAN,
  /** The literal null or a column with no values: fits wherever a null does. */
  NULL;

  public boolean isNumber() {
    return this == INTEGER || this == DECIMAL;
  }
}
