package howdah.engine.expression;

/** What a node of an {@link Expression} does with its arguments. */
public enum Operator {
  /** The cell at the node's index. */
  COLUMN,
  /** The node's text, in its type's spelling, or null. */
  LITERAL,
  /** Calls the {@link ScalarFunction} that the node's text names. */
  CALL,
  /** Gives its argument the node's type, or fails the job. */
  CAST,
  /** Gives its argument the node's type, or gives null. */
  TRY_CAST,
  /** Arithmetic folds any number of arguments from the left, which keeps long sums shallow. */
  ADD,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,
  EQUAL,
  NOT_EQUAL,
  /** Equality in which a null equals a null, and nothing is unknown. */
  NOT_DISTINCT,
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
  IS_TRUE,
  /** Pairs of a condition and a result, then the result otherwise. */
  CASE,
  /** A subject, pairs of a value and a result, then the result otherwise. */
  CASE_OF,
  /** Takes a subquery's value and row count, and gives the value. Two rows or more fail the job. */
  ONLY
}
