package howdah.task.driver;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.RunJar;

/**
 * Runs a program's main method with the class path that Hadoop's {@code RunJar} gives it. {@code
 * RunJar} itself would ignore the requested main class if the jar names one of its own.
 *
 * <p>The driver starts in a folder of its own, and ends when its standard input closes, so neither
 * it nor a process that it has started outlives the service.
 */
public final class Driver {
  private static final int SERVICE_HAS_GONE = 137;

  private Driver() {}

  public static void main(String[] unused) throws Throwable {
    InputStream service = System.in;
    Launch launch = (Launch) new ObjectInputStream(service).readObject();
    System.setIn(new ByteArrayInputStream(new byte[0]));
    Thread watcher = new Thread(() -> endWith(service), "howdah-watcher");
    watcher.setDaemon(true);
    watcher.start();

    if (launch.principal != null) {
      UserGroupInformation.loginUserFromKeytab(launch.principal, launch.keytab);
    }
    ClassLoader loader = unpack(new File(Launch.JAR).getAbsoluteFile());
    Thread.currentThread().setContextClassLoader(loader);
    Method main = Class.forName(launch.mainClass, true, loader).getMethod("main", String[].class);
    try {
      main.invoke(null, (Object) launch.arguments.toArray(new String[0]));
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  @SuppressWarnings("BanClassLoader") // Running an operator's jar is what this process is for.
  private static ClassLoader unpack(File jar) throws IOException {
    File folder = new File(jar.getParentFile(), "unpacked");
    RunJar.unJar(jar, folder, RunJar.MATCH_ANY);
    List<File> entries = new ArrayList<>(Arrays.asList(folder, jar, new File(folder, "classes")));
    File[] libraries = new File(folder, "lib").listFiles();
    Collections.addAll(entries, libraries == null ? new File[0] : libraries);
    List<URL> classPath = new ArrayList<>();
    for (File entry : entries) {
      classPath.add(entry.toURI().toURL());
    }
    return new URLClassLoader(classPath.toArray(new URL[0]));
  }

  private static void endWith(InputStream service) {
    try {
      while (service.read() >= 0) {
        // The service sends nothing more.
      }
    } catch (IOException closed) {
      // A broken pipe also means that the service has gone.
    }
    try {
      Descendants.kill(System.getenv(Descendants.MARK));
    } catch (IOException | InterruptedException e) {
      e.printStackTrace(System.err);
    }
    FileUtil.fullyDelete(new File("").getAbsoluteFile());
    Runtime.getRuntime().halt(SERVICE_HAS_GONE);
  }
}
