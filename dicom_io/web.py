"""Sending by DICOMweb (STOW-RS, PS3.18 10.5).

dicomweb-client hides the HTTP status, and reads a partial failure in an unexpected media type as success.
"""

import secrets
from dataclasses import replace
from http import HTTPStatus

import requests
from pydicom import Dataset
from requests.auth import HTTPBasicAuth

from dicom_io.association import outcome_of
from dicom_io.conformance import UNCOMPRESSED_SYNTAXES
from dicom_io.encoding import encode, uncompressed
from dicom_io.identity import new_uid
from dicom_io.peers import Outcome, Verdict, WebPeer

_SYNTAX_NOT_SUPPORTED = 0xC122
_OBJECT_FAULTS = (400, 409, 413, 415, 422, 500)


def echo(peer: WebPeer) -> Outcome:
    """Search for a study that cannot exist, so that no patient data comes back."""
    try:
        with _session(peer) as session:
            query = {"StudyInstanceUID": new_uid()}
            response = session.get(_studies(peer), params=query, timeout=peer.timeout, allow_redirects=False)
    except OSError as error:
        return _unreachable(peer, error)
    if response.status_code == HTTPStatus.NO_CONTENT or (response.status_code == HTTPStatus.OK and _is_json(response)):
        return Outcome(Verdict.ACCEPTED, None, f"HTTP {response.status_code}.")
    return _not_served(peer, response)


def store(peer: WebPeer, datasets: list[Dataset]) -> list[Outcome]:
    """One request for each object, so that each has an answer of its own."""
    outcomes: list[Outcome] = []
    with _session(peer) as session:
        for dataset in datasets:
            down = outcomes and outcomes[-1].verdict is Verdict.UNREACHABLE
            outcomes.append(outcomes[-1] if down else _store_one(peer, session, dataset))
    return outcomes


def _store_one(peer: WebPeer, session: requests.Session, dataset: Dataset) -> Outcome:
    try:
        response = _post(peer, session, dataset)
    except OSError as error:
        return _unreachable(peer, error)
    outcome = _outcome(peer, response, dataset.SOPInstanceUID)
    wrong_syntax = response.status_code == HTTPStatus.UNSUPPORTED_MEDIA_TYPE or outcome.status == _SYNTAX_NOT_SUPPORTED
    if wrong_syntax and dataset.file_meta.TransferSyntaxUID not in UNCOMPRESSED_SYNTAXES:
        return _store_one(peer, session, uncompressed(dataset))
    return outcome


def _post(peer: WebPeer, session: requests.Session, dataset: Dataset) -> requests.Response:
    boundary = secrets.token_hex(16)
    opening, closing = f"--{boundary}\r\nContent-Type: application/dicom\r\n\r\n", f"\r\n--{boundary}--\r\n"
    return session.post(
        _studies(peer),
        data=opening.encode() + encode(dataset) + closing.encode(),
        headers={"Content-Type": f'multipart/related; type="application/dicom"; boundary={boundary}'},
        timeout=peer.timeout,
        allow_redirects=False,
    )


def _outcome(peer: WebPeer, response: requests.Response, instance_uid: str) -> Outcome:
    """An object counts as stored only if the answer lists it: a proxy's sign-in page says "200 OK" too."""
    try:
        answer = Dataset.from_json(response.json())
        for item in answer.get("FailedSOPSequence") or []:
            return replace(outcome_of(int(item.FailureReason)), verdict=Verdict.REFUSED)
        for item in answer.get("ReferencedSOPSequence") or []:
            if response.ok and item.ReferencedSOPInstanceUID == instance_uid:
                return outcome_of(int(item.get("WarningReason") or 0))
    except (ValueError, TypeError, KeyError, AttributeError):
        pass  # Not a STOW-RS answer, so the HTTP status is all there is.
    if response.status_code in _OBJECT_FAULTS:
        return Outcome(Verdict.REFUSED, None, f"{peer} refused the object: HTTP {response.status_code}.")
    return _not_served(peer, response)


def _session(peer: WebPeer) -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # No proxy, authority or password that the settings do not name.
    session.headers["Accept"] = "application/dicom+json"
    if peer.token:
        session.headers["Authorization"] = f"Bearer {peer.token}"
    elif peer.username:
        session.auth = HTTPBasicAuth(peer.username.encode(), (peer.password or "").encode())
    if peer.tls and peer.tls.ca:
        session.verify = str(peer.tls.ca)
    if peer.tls and peer.tls.certificate:
        session.cert = (str(peer.tls.certificate), str(peer.tls.key or peer.tls.certificate))
    return session


def _studies(peer: WebPeer) -> str:
    return f"{peer.url.rstrip('/')}/studies"


def _is_json(response: requests.Response) -> bool:
    return "json" in response.headers.get("Content-Type", "")


def _unreachable(peer: WebPeer, error: OSError) -> Outcome:
    return Outcome(Verdict.UNREACHABLE, None, f"Cannot reach {peer}: {error}. Check its URL and TLS settings.")


def _not_served(peer: WebPeer, response: requests.Response) -> Outcome:
    detail = f"{peer} gave no DICOMweb answer (HTTP {response.status_code}). Check its URL and credentials."
    return Outcome(Verdict.UNREACHABLE, None, detail)
