package howdah.mapreduce.expression;

/** What a node of an {@link Expression} does with its arguments. */
public enum Operator {
  /** The cell at the node's index. */
  COLUMN,
  /** The node's text, in the row format's spelling, or null. */
  LITERAL,
  /** Arithmetic folds any number of arguments from the left, which keeps long sums shallow. */
  ADD,
  MULTIPLY,
  DIVIDE,
  NEGATE,
  ABS,
  ROUND,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  BETWEEN,
  IN,
  AND,
  OR,
  NOT,
  IS_NULL,
  /** Pairs of a condition and a result, then the result otherwise. */
  CASE,
  /** A subject, pairs of a value and a result, then the result otherwise. */
  CASE_OF,
  COALESCE,
  /** A string, a literal pattern and, optionally, a literal escape character. */
  LIKE,
  /** A string and a literal pattern. */
  REGEXP_LIKE,
  LOWER,
  UPPER,
  LENGTH,
  SUBSTRING,
  YEAR,
  MONTH,
  DAY,
  DAYNAME
}
