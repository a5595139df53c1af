from email.headerregistry import Address

from bot.simulate.demo.studio import HOST
from bot.store.models import Person
from tests.support.season import ANN, BOB, CY, SETTLE

MOTTO = "\nbe kind, for everyone is fighting 1 hard battle"
PASSES = "1. pass\n2. pass\n3. pass\n4. pass\n5. pass"


async def test_a_signature_is_learned_from_an_earlier_step_and_forgotten_with_its_writer(seated):
    await seated.reply(ANN, PASSES + MOTTO)
    await seated.reply(ANN, "yes")
    await seated.all_pass(BOB, CY)
    await seated.wait(SETTLE)
    answer = await seated.reply(ANN, "3, 7, 12, 19, 24" + MOTTO)
    assert "I think you mean" not in answer
    assert await seated.step() == (3, "open"), answer
    await seated.reply(ANN, "forget me")
    await seated.reply(ANN, "confirm")
    [former] = await seated.rows(Person, name="Former Player")
    assert former.endings is None


async def test_a_host_is_greeted_by_the_name_that_they_write_under(seated):
    doug = Address("Doug Oyelaran", addr_spec=HOST.addr_spec)
    await seated.studio.reply(
        doug, next(m for m in seated.mail(HOST) if " desk" in m["Subject"]), "status"
    )
    receipt = await seated.reply(ANN, "Doug,\n1. Lima, 42")
    assert 'Got it. Here is what I have from you:\nQuestion 1: "Lima", buzz 42' in receipt


async def test_a_correction_typed_over_the_real_receipt(seated):
    await seated.reply(ANN, "1. Lima, 42\n2. Quito, 7")
    quote = "\n".join(f"> {line}" for line in seated.text(ANN).splitlines())
    typed = f"On Friday, Buzzpost wrote:\n{quote}".replace('"Quito"', '"Cusco"')
    receipt = await seated.reply(ANN, typed)
    assert 'Got it. Here is what I have from you:\nQuestion 1: "Lima", buzz 42' in receipt
    assert 'Question 2: "Cusco", buzz 7' in receipt
