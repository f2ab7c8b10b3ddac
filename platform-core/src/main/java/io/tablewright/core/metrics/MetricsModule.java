package io.tablewright.core.metrics;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;

/** Binds each way out for metrics. */
public final class MetricsModule extends AbstractModule {
  @Override
  protected void configure() {
    Multibinder<Outlet.Factory> outlets = Multibinder.newSetBinder(binder(), Outlet.Factory.class);
    outlets.addBinding().to(FileOutlet.Factory.class);
    outlets.addBinding().to(PushOutlet.Factory.class);
    outlets.addBinding().to(HttpOutlet.Factory.class);
    bind(Metrics.Factory.class);
  }
}
