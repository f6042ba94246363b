import hashlib
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from tallymark.recorder.records import model_name, system_prompt_hash, token_counts

counts = st.integers(0, 300_000)


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(counts, counts, counts, counts)
def test_every_usage_shape_gives_the_same_counts(fresh, reads, writes, output):
    total = fresh + reads + writes
    details = {"cached_tokens": reads, "cache_creation_tokens": writes}
    beside = {"cache_read_input_tokens": reads, "cache_creation_input_tokens": writes}
    chat = {"prompt_tokens": total, "completion_tokens": output}
    for usage in (
        chat | {"prompt_tokens_details": details},
        chat | {"prompt_tokens_details": SimpleNamespace(**details)},
        chat | {"prompt_tokens_details": None} | beside,
        chat | {"prompt_tokens_details": details} | beside,
        {"input_tokens": total, "output_tokens": output, "input_tokens_details": details},
        {"input_tokens": fresh, "output_tokens": output} | beside,
    ):
        assert {"cache_read_tokens": 0, "cache_write_tokens": 0} | token_counts(usage) == {
            "input_tokens": total,
            "cache_read_tokens": reads,
            "cache_write_tokens": writes,
            "output_tokens": output,
        }


def test_a_total_too_small_for_its_cache_tokens_left_them_out():
    usage = {"prompt_tokens": 10, "prompt_tokens_details": {"cached_tokens": 90}}
    assert token_counts(usage) == {"input_tokens": 100, "cache_read_tokens": 90}


def test_what_is_not_a_count_is_left_out():
    for junk in (-1, True, "7", 1.5, float("inf"), None):
        assert token_counts({"prompt_tokens": junk, "completion_tokens": 3.0}) == {"output_tokens": 3}


def test_system_text_hashes_alike_however_it_is_passed():
    expected = hashlib.sha256(b"Be brief.").hexdigest()
    user = {"role": "user", "content": "Hello"}
    for content in ("Be brief.", [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}]):
        for role in ("system", "developer"):
            assert system_prompt_hash((), {"messages": [{"role": role, "content": content}, user]}) == expected
    assert system_prompt_hash((), {"messages": [user]}) is None
    assert system_prompt_hash(("Hello",), {}) is None


def test_a_colon_inside_a_models_name_stays():
    for name in ("llama3:8b", "ft:gpt-4o:acme", "bedrock/anthropic.claude-haiku-4-5-20251001-v1:0"):
        assert model_name(name) == name
