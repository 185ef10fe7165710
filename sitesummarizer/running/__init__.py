"""A request in, a result out. Every way of starting a run is an adapter over this."""
