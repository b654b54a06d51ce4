package howdah.format.columnar;

import howdah.engine.value.Type;
import java.util.Locale;

/**
 * What a field of a schema holds. Unlike Howdah's {@link #type}, it tells floats and collections
 * apart.
 */
public enum FieldKind {
  BOOLEAN(Type.BOOLEAN),
  INTEGER(Type.INTEGER),
  DECIMAL(Type.DECIMAL),
  FLOAT(Type.DECIMAL),
  DOUBLE(Type.DECIMAL),
  DATE(Type.DATE),
  TIME(Type.TIME),
  TIMESTAMP(Type.TIMESTAMP),
  TIMESTAMPTZ(Type.TIMESTAMPTZ),
  STRING(Type.STRING),
  /** A string that is padded with spaces. */
  CHAR(Type.STRING),
  BINARY(Type.STRING),
  NULL(Type.NULL),
  STRUCT(Type.STRING),
  LIST(Type.STRING),
  MAP(Type.STRING);

  public final Type type;

  FieldKind(Type type) {
    this.type = type;
  }

  /** The kind of a file's plain column. */
  public static FieldKind of(Type type, boolean isFloat) {
    return isFloat ? FLOAT : valueOf(type.name());
  }

  public boolean hasChildren() {
    return this == STRUCT || this == LIST || this == MAP;
  }

  /** The name with its article, for messages. */
  public String noun() {
    return (this == INTEGER ? "an " : "a ") + name().toLowerCase(Locale.ROOT);
  }
}
