package io.tablewright.core.platform;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.Provides;
import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Tables;
import io.tablewright.core.config.Config;
import io.tablewright.core.engine.Reporter;
import io.tablewright.core.engine.SparkEngine;
import io.tablewright.core.engine.SparkSettings;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.storage.Documents;
import io.tablewright.core.table.Connections;
import io.tablewright.core.table.OverlapCheck;
import io.tablewright.core.table.TableResolver;
import jakarta.inject.Singleton;
import java.time.Clock;
import org.apache.spark.sql.SparkSession;

/**
 * The parts of a {@link Platform} that all commands share. What only some commands use is bound by
 * its {@code @Inject} constructor when it is first asked for, so that the others do not load it.
 */
final class PlatformModule extends AbstractModule {
  private final PlatformSetup setup;

  PlatformModule(PlatformSetup setup) {
    this.setup = setup;
  }

  @Override
  protected void configure() {
    binder().requireAtInjectOnConstructors();
    binder().disableCircularProxies();
    bind(Plugins.class).toInstance(setup.plugins());
    bind(Secrets.class).toInstance(setup.secrets());
    bind(Config.class).toInstance(setup.config());
    bind(Reporter.class).toInstance(setup.reporter());
    bind(Clock.class).toInstance(setup.clock());
    bind(Context.class).to(Platform.class);
    bind(OverlapCheck.class).in(Singleton.class);
    bind(Platform.class).in(Singleton.class);
    bind(Tables.class).to(TableResolver.class).in(Singleton.class);
  }

  @Provides
  @Singleton
  Connections connections(Provider<Context> context) {
    return new Connections(setup.plugins(), setup.config(), context::get);
  }

  @Provides
  Storage storage(Engine engine) {
    return engine.storage();
  }

  @Provides
  Documents documents(Storage storage) {
    return new Documents(storage, setup.workingFolder());
  }

  @Provides
  @Singleton
  Engine engine(Connections connections) {
    return sparkEngine(connections)
        .preparing(
            session -> setup.plugins().connectors().forEach(factory -> factory.prepare(session)));
  }

  private SparkEngine sparkEngine(Connections connections) {
    if (setup.session().isPresent()) {
      SparkSession spark = setup.session().get();
      return setup.ownsSession()
          ? SparkEngine.owning(spark, setup.workingFolder(), setup.reporter())
          : SparkEngine.on(spark, setup.workingFolder(), setup.reporter());
    }
    SparkSettings settings =
        new SparkSettings(
            setup.config(), connections.sparkSettings(), setup.secrets(), setup.workingFolder());
    return SparkEngine.lazy(settings, setup.reporter());
  }
}
