package howdah.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.minikdc.MiniKdc;

/** A Kerberos realm inside the sandbox's own JVM, and the settings that put Hadoop behind it. */
final class Kdc {
  static final String SERVICE_PRINCIPAL = "howdah@EXAMPLE.COM";
  static final String DAEMON_PRINCIPAL = "hadoop/localhost@EXAMPLE.COM";

  /** Short, so that a trial of a few minutes shows whether clients log in again. */
  private static final int TICKET_SECONDS = 60;

  private Kdc() {}

  static Path serviceKeytab(Options options) {
    return options.folder().resolve("kerberos/howdah.keytab");
  }

  static Path daemonKeytab(Options options) {
    return options.folder().resolve("kerberos/hadoop.keytab");
  }

  private static Path clientSettings(Options options) {
    return options.folder().resolve("kerberos/krb5.conf");
  }

  static Map<String, String> environment(Options options) {
    return options.kerberos()
        ? Map.of("JAVA_TOOL_OPTIONS", "-Djava.security.krb5.conf=" + clientSettings(options))
        : Map.of();
  }

  static void start(Options options, int port) throws Exception {
    Path folder = options.folder().resolve("kerberos");
    FileUtils.deleteDirectory(folder.toFile());
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_PORT, String.valueOf(port));
    settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
    settings.setProperty(MiniKdc.MAX_TICKET_LIFETIME, String.valueOf(TICKET_SECONDS));
    MiniKdc kdc = new MiniKdc(settings, Files.createDirectories(folder).toFile());
    kdc.start();
    kdc.createPrincipal(daemonKeytab(options).toFile(), "hadoop/localhost");
    kdc.createPrincipal(serviceKeytab(options).toFile(), "howdah");
    Files.copy(kdc.getKrb5conf().toPath(), clientSettings(options));
  }

  static void secure(Options options, SiteFiles site) throws IOException {
    // The configuration's folder leads the class paths of daemons and containers alike.
    String standIn = "org/apache/hadoop/io/SecureIOUtils.class";
    FileUtils.copyFile(
        options.build().resolve("classes").resolve(standIn).toFile(),
        options.configuration().resolve(standIn).toFile());
    site.file("core-site").put("hadoop.security.authentication", "kerberos");
    site.file("core-site").put("hadoop.kerberos.min.seconds.before.relogin", 5);
    site.file("core-site")
        .put("hadoop.user.group.static.mapping.overrides", "howdah=supergroup;hadoop=supergroup");
    // The metastore makes folders as the user who calls it.
    site.file("core-site").put("hadoop.proxyuser.hadoop.hosts", "*");
    site.file("core-site").put("hadoop.proxyuser.hadoop.users", "howdah");
    Map<String, Object> hdfs = site.file("hdfs-site");
    for (String daemon : List.of("namenode", "datanode")) {
      hdfs.put("dfs." + daemon + ".kerberos.principal", DAEMON_PRINCIPAL);
      hdfs.put("dfs." + daemon + ".keytab.file", daemonKeytab(options));
    }
    hdfs.put("dfs.web.authentication.kerberos.principal", DAEMON_PRINCIPAL);
    hdfs.put("dfs.block.access.token.enable", true);
    hdfs.put("dfs.data.transfer.protection", "authentication");
    hdfs.put("ignore.secure.ports.for.testing", true);
    for (String daemon : List.of("resourcemanager", "nodemanager")) {
      site.file("yarn-site").put("yarn." + daemon + ".principal", DAEMON_PRINCIPAL);
      site.file("yarn-site").put("yarn." + daemon + ".keytab", daemonKeytab(options));
    }
    site.file("yarn-site")
        .put("yarn.nodemanager.env-whitelist", "JAVA_HOME,JAVA_TOOL_OPTIONS,PATH");
  }
}
