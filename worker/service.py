"""The service: a receiver, and either its own analysers and senders or a dispatcher that wakes Celery's."""

import gc
import time
from contextlib import ExitStack, closing
from functools import partial
from threading import Event

import structlog

from db import accounts, destinations
from pipeline.card import Card, read_card
from worker.arrivals import make_receiver
from worker.delivery import deliver_next
from worker.embedded import Analyser
from worker.errors import WorkerError
from worker.loop import Loop
from worker.retention import purge_old_images
from worker.settings import Settings
from worker.site import Site, create_site

GRACE_SECONDS = 20

log = structlog.get_logger()


def run_service(settings: Settings, stop: Event) -> None:
    """Serve until `stop` is set, and then let the work in hand finish."""
    card = read_card(settings.models)
    with create_site(settings) as site, closing(Service(site, card)) as service:
        service.start()
        gc.freeze()  # pynetdicom collects every few seconds, and senders would wait while it walks the libraries.
        log.info("service_started", model_version=card.version, data=str(settings.data), **service.addresses)
        while not stop.wait(0.5):
            service.require_models()
    log.info("service_stopped")


class Service:
    def __init__(self, site: Site, card: Card) -> None:
        self.site, self.card = site, card
        self.addresses: dict[str, str] = {}
        self._analysers: list[Analyser] = []
        self._retention = Loop("retention", partial(purge_old_images, site), seconds=600)
        self._analysis: list[Loop] = []
        """What a new photograph wakes: the analysers, or the broker's dispatcher."""
        self._delivery: list[Loop] = []
        self._listeners = ExitStack()

    def start(self) -> None:
        # First, so that a second `serve` which finds the port taken changes nothing for the one that has it.
        self._listen()
        self._record_destinations()
        self._analysis, self._delivery = self._dispatcher() if self.site.settings.broker else self._embedded_runner()
        for loop in self._loops:
            loop.start()

    def close(self) -> None:
        self._listeners.close()
        running = [loop for loop in self._loops if loop.is_alive()]
        for loop in running:
            loop.stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for loop in running:
            loop.join(max(0, deadline - time.monotonic()))
        for analyser in self._analysers:
            analyser.close()

    def require_models(self) -> None:
        for analyser in self._analysers:
            if analyser.refusal:
                raise WorkerError(f"{analyser.refusal}\nCheck the `models` and `devices` settings.")

    def can_analyse(self) -> bool:
        return bool(self.site.settings.broker) or any(analyser.ready for analyser in self._analysers)

    @property
    def _loops(self) -> list[Loop]:
        return [self._retention, *self._analysis, *self._delivery]

    def _wake_analysis(self) -> None:
        for loop in self._analysis:
            loop.wake()

    def _wake_delivery(self) -> None:
        for loop in self._delivery:
            loop.wake()

    def _listen(self) -> None:
        settings = self.site.settings
        receiver = self._listeners.enter_context(make_receiver(self.site, self._wake_analysis))
        self.addresses["dicom"] = f"{settings.ae_title}@{settings.host}:{receiver.port}"
        if settings.web_port is not None:
            from worker.web.app import make_app
            from worker.web.server import serving

            app = make_app(self.site, self.card, self.can_analyse)
            self.addresses["web"] = self._listeners.enter_context(serving(app, settings))
            if not accounts.users(self.site.database):
                log.warning("no_account", advice="Nobody can sign in. Run `fundus-pacs users add NAME --role admin`.")

    def _record_destinations(self) -> None:
        settings, peers = self.site.settings, self.site.settings.peers()
        routes = [
            destinations.Route(name, str(peers[name]), destination.kinds, settings.shadow or destination.shadow)
            for name, destination in settings.all_destinations().items()
        ]
        destinations.configure(self.site.database, routes)
        if not routes:
            log.warning("no_destination", advice="Results are recorded but sent nowhere. Give --pacs AET@HOST:PORT.")

    def _embedded_runner(self) -> tuple[list[Loop], list[Loop]]:
        site, count = self.site, len(self.site.settings.devices) or 1
        self._analysers = [Analyser(site, index, self._wake_delivery) for index in range(count)]
        senders = [Loop(f"delivery:{name}", partial(deliver_next, site, [name])) for name in site.settings.peers()]
        return [Loop("analysis", analyser.step) for analyser in self._analysers], senders

    def _dispatcher(self) -> tuple[list[Loop], list[Loop]]:
        from worker.broker import Broker

        return [Loop("dispatch", Broker(self.site).sweep)], []
