package howdah.testing;

import howdah.settings.Settings;
import io.smallrye.config.SmallRyeConfigBuilder;

/** The settings as they are by default. */
public final class TestSettings {
  public static final Settings DEFAULTS =
      new SmallRyeConfigBuilder()
          .addDefaultInterceptors()
          .addDiscoveredConverters()
          .withMapping(Settings.class)
          .build()
          .getConfigMapping(Settings.class);

  private TestSettings() {}
}
