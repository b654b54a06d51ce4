package howdah.task.worker;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A worker's end of its pipes to the service. Hadoop's settings and then the requests come from
 * standard input, and answers go to standard output. When the input closes the process exits, so it
 * cannot outlive the service.
 */
final class ServiceLink {
  final Configuration configuration = new Configuration();
  final File folder;

  private final BlockingQueue<Object> requests = new LinkedBlockingQueue<>();
  private final ObjectOutputStream answers;

  private ServiceLink(File folder, OutputStream out) throws IOException {
    this.folder = folder;
    answers = new ObjectOutputStream(new BufferedOutputStream(out));
    answers.flush();
  }

  /**
   * Sets the process up. The arguments are a folder of its own and, under Kerberos, a principal and
   * a keytab.
   */
  static ServiceLink open(String[] arguments) throws IOException, InterruptedException {
    // A worker that lived on without its threads would make its job seem to run for ever.
    Thread main = Thread.currentThread();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace(System.err);
          if (failure instanceof Error || thread.equals(main)) {
            Runtime.getRuntime().halt(1);
          }
        });
    Logger.getLogger("").setLevel(Level.SEVERE);
    ServiceLink link = new ServiceLink(new File(arguments[0]), System.out);
    System.setOut(System.err);
    new Thread(link::readRequests, "requests").start();
    // A signal to the whole process group must not end the worker before the service has handed its
    // job over. The JVM runs on for as long as a shutdown hook does.
    Runtime.getRuntime().addShutdownHook(new Thread(new Semaphore(0)::acquireUninterruptibly));

    ((Map<?, ?>) link.take())
        .forEach((name, value) -> link.configuration.set((String) name, (String) value));
    // Hadoop's own hook would close the file system under a job that goes on.
    link.configuration.setBoolean("fs.automatic.close", false);
    UserGroupInformation.setConfiguration(link.configuration);
    SecurityUtil.setConfiguration(link.configuration);
    if (arguments.length > 1) {
      UserGroupInformation.loginUserFromKeytab(arguments[1], arguments[2]);
    }
    return link;
  }

  private void readRequests() {
    try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(System.in))) {
      while (true) {
        requests.add(in.readObject());
      }
    } catch (IOException | ClassNotFoundException closed) {
      FileUtil.fullyDelete(folder);
      Runtime.getRuntime().halt(0);
    }
  }

  /** Waits for the next request. */
  Object take() throws InterruptedException {
    return requests.take();
  }

  synchronized void send(Serializable answer) {
    try {
      answers.writeObject(answer);
      answers.reset();
      answers.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
