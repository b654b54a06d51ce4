package howdah.task.driver;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the service tells a driver's JVM, on its standard input, where no other process sees it. */
public final class Launch implements Serializable {
  private static final long serialVersionUID = 1;

  /** The name of the program's jar in the JVM's folder. */
  public static final String JAR = "program.jar";

  /** The setting that names a file in HDFS. The driver can submit jobs only while it exists. */
  public static final String PERMIT = "howdah.driver.permit";

  final String mainClass;
  final List<String> arguments;
  final @Nullable String principal;
  final @Nullable String keytab;

  public Launch(
      String mainClass,
      List<String> arguments,
      @Nullable String principal,
      @Nullable String keytab) {
    this.mainClass = mainClass;
    this.arguments = new ArrayList<>(arguments);
    this.principal = principal;
    this.keytab = keytab;
  }
}
