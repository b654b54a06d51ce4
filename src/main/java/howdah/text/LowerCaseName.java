package howdah.text;

/** An enum that users write, and are shown, in lower case. */
public interface LowerCaseName {
  String name();

  default String spelling() {
    return Text.lower(name());
  }
}
